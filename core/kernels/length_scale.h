#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The stretch ℓ at which the median value of the first open term is 1/e, over a bounded sample of
/// pairs of rows that differ. The Gaussian stands in for a shape that is no recipe. It is 1 if no
/// rows differ, or if no open length has units.
double automaticLengthScale(const Kernel& whole, const Rows& rows, const Execution& execution);

/// In a sum, the ℓ of a periodic term has no units, so it stays at 1 when the others' is automatic.
Kernel forAutomaticLength(const Kernel& kernel);

}  // namespace bochner
