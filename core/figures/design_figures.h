#pragma once

#include "core/analyses/kernel_design.h"
#include "core/figures/figure.h"

namespace bochner {

/// A figure of samples from the prior for each ridge fit, all on the same scale.
std::vector<Figure> priorFigures(const KernelDesign& design);

/// The plots for `design.part`. For Part::Spectrum, the first figure is the SpectrumEditor's.
Sheet designSheet(const KernelDesign& design);

}  // namespace bochner
