#pragma once

#include <vector>

#include "core/processes/kernel_fit.h"
#include "core/search/climb.h"

namespace bochner {

/// Kernels for the evidence to start from, for a series along one input: a trend, the seasons that
/// the periodogram shows, and a local term. The first has no season. If the input is dates
/// `inYears`, the calendar's seasons are tried too.
std::vector<Kernel> seriesKernels(const Examples& train, bool inYears,
                                  std::span<const KernelShape* const> trends,
                                  const Execution& execution);

/// Fits the candidate's kernel and, unless it is held, λ to the earlier rows by the evidence, and
/// then validates its forecast of the later ones. A failure is recorded in the candidate. Returns
/// the number of trials.
int fitForecast(Candidate& candidate, SearchRows& rows, FieldSet held, const Round& round,
                const Execution& execution);

/// Fits the winner's kernel again, to all the training rows. If that fails, it stays as it was.
void refitForecast(Settings& winner, const DataSource& source, const FieldSet& held,
                   const Execution& execution);

}  // namespace bochner
