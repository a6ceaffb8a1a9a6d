#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The median heuristic for ℓ. Returns the factor for Kernel::stretched() at which the median value
/// of the first open term is 1/e, over a limited sample of pairs of rows that differ. The Gaussian
/// stands in for a shape that has no Recipe. Returns 1 if no rows differ, or if no open length
/// scale has units.
double automaticLengthScale(const Kernel& whole, const Rows& rows, const Execution& execution);

/// The kernel to stretch by an automatic ℓ. In a sum, each periodic term gets its length scale as
/// its own, since that has no units and must not follow a length measured from the data.
Kernel forAutomaticLength(const Kernel& kernel);

}  // namespace bochner
