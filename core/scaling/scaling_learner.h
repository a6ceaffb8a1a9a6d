#pragma once

#include "core/kernels/kernel.h"
#include "core/scaling/learned_scaling.h"

namespace bochner {

/// Learns a warp of each input, directions for the kernel's isotropic terms, and λ. They are those
/// with which ridge best predicts training rows that it has not seen. The data must be
/// standardised, and its test rows are never read. Throws SettingsError if no row has a label.
///
/// The result depends only on the kernel and the rows. Recent results are kept, since the search,
/// the run that takes its winner, and that run's calibration all ask for the same ones.
std::shared_ptr<const LearnedScaling> learnScaling(const Kernel& kernel, const PreparedData& data,
                                                   const Execution& execution);

/// Learns only a factor for each column, by the evidence. The largest is 1. A sum of
/// kernels goes by its first term. The data may have any scaling.
std::vector<double> learnInputScales(const Kernel& kernel, const PreparedData& data,
                                     const Execution& execution);

}  // namespace bochner
