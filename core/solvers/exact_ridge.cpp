#include "core/solvers/exact_ridge.h"

#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/linalg/cholesky.h"

namespace bochner {

Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, const Execution& execution) {
  const Stopwatch total;
  double kernelSeconds = 0;
  const auto timedKernelMatrix = [&] {
    const Stopwatch stopwatch;
    Matrix values = kernelMatrix(kernel, rows, execution);
    kernelSeconds += stopwatch.seconds();
    return values;
  };
  const Cholesky factor(timedKernelMatrix, lambda, execution);
  Solution solution{factor.solve(targets, execution), {factor.jitter()}};
  solution.summary.evidence = Evidence::of(targets, solution.weights, factor.logDeterminant());
  solution.summary.featureSeconds = kernelSeconds;
  solution.summary.solveSeconds = total.seconds() - kernelSeconds;
  return solution;
}

}  // namespace bochner
