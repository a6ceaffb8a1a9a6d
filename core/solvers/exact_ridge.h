#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/solvers/solution.h"

namespace bochner {

/// Kernel ridge: α = (K + λI)⁻¹y, the weights of a KernelMap centred on `rows`.
Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, const Execution& execution);

}  // namespace bochner
