#pragma once

#include "core/base/execution.h"
#include "core/base/work.h"
#include "core/kernels/kernel.h"
#include "core/solvers/solution.h"
#include "core/solvers/solver.h"

namespace bochner {

/// What the cost of exact ridge depends on.
struct ExactDemands {
  Kernel kernel;
  Rows sample;  ///< Some of the rows, which show what they are like.
  Index rows = 0;
  Index outputs = 1;
  double lambda = 0;
  Solver solver = Solver::Auto;
};

/// How exact ridge will be solved: by factorising K + λI or, without holding K, by conjugate
/// gradients.
struct ExactPlan {
  bool iterates = false;
  Work work{};
  double bytes = 0;
};

ExactPlan planExactRidge(const ExactDemands& demands);

/// Kernel ridge: α = (K + λI)⁻¹y, the weights of a KernelMap centred on `rows`, which must be in
/// random order. Only a factorisation gives the evidence.
Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, Solver solver, const Execution& execution);

/// The number of rows on which a fit that holds K takes some seconds, and under a gigabyte.
constexpr Index kMostRowsToHoldKernel = 10'000;

/// How many of the rows exact ridge takes if it is given no limit. That is all of them if two cores
/// can solve them in about forty seconds, and otherwise as many as take twenty. It is counted in
/// work, and so is the same everywhere.
Index affordableExactRows(const ExactDemands& demands);

}  // namespace bochner
