#pragma once

#include <vector>

#include "core/processes/kernel_fit.h"

namespace bochner {

/// Kernels for the evidence to start from, for a series along one input: a trend, the seasons that
/// the periodogram shows, and a local term. The first has no season.
std::vector<Kernel> seriesKernels(const Examples& train, std::span<const KernelShape* const> trends,
                                  const Execution& execution);

}  // namespace bochner
