#pragma once

#include "core/base/execution.h"
#include "core/base/work.h"
#include "core/kernels/kernel.h"
#include "core/solvers/solution.h"
#include "core/solvers/solver.h"

namespace bochner {

/// How exact ridge will be solved: by factorising K + λI or, without holding K, by conjugate
/// gradients.
struct ExactPlan {
  bool iterates = false;
  Work work{};
  double bytes = 0;
};

ExactPlan planExactRidge(const Kernel& kernel, const Rows& rows, Index outputs, double lambda,
                         Solver solver);

/// Kernel ridge: α = (K + λI)⁻¹y, the weights of a KernelMap centred on `rows`, which must be in
/// random order. Only a factorisation gives the evidence.
Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, Solver solver, const Execution& execution);

/// The number of rows on which a fit that holds K takes some seconds, and under a gigabyte.
constexpr Index kMostRowsToHoldKernel = 10'000;

/// How many of the rows exact ridge takes if it is given no limit. That is all of them, or as many
/// as two cores can solve in about twenty seconds. It is counted in work, and so is the same
/// everywhere.
Index affordableExactRows(const Kernel& kernel, const Rows& rows, Index outputs, double lambda,
                          Solver solver);

}  // namespace bochner
