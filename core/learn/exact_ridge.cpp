#include "core/learn/exact_ridge.h"

#include "core/base/stopwatch.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {

Solution solveExactRidge(const ScaledKernel& kernel, const ConstMatrixRef& rows,
                         const Matrix& targets, double lambda, const Execution& execution) {
  const Stopwatch total;
  double kernelSeconds = 0;
  const auto kernelMatrix = [&] {
    const Stopwatch stopwatch;
    Matrix values = largeMatrix(rows.rows(), rows.rows());
    forEachLowerTile(rows.rows(), 208, execution.quiet(), [&](Block down, Block across) {
      const Matrix left = rowsOf(rows, down);
      kernel.shape->evaluate(left, rowsOf(rows, across), kernel.lengthScale,
                             tileOf(values, down, across));
    });
    kernelSeconds += stopwatch.seconds();
    return values;
  };
  const Cholesky factor(kernelMatrix, lambda, execution);
  Solution solution{factor.solve(targets, execution), {factor.jitter()}};
  solution.summary.featureSeconds = kernelSeconds;
  solution.summary.solveSeconds = total.seconds() - kernelSeconds;
  return solution;
}

double exactRidgeMemory(double rows, double inputs) {
  return sizeof(double) * rows * (rows + inputs);
}

}  // namespace bochner
