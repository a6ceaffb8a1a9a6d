#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The stretch ℓ at which the median kernel value is 1/e, over a bounded sample of pairs of rows
/// that differ; 1 if no rows differ.
double automaticLengthScale(const Kernel& kernel, const ConstMatrixRef& rows,
                            const Execution& execution);

}  // namespace bochner
