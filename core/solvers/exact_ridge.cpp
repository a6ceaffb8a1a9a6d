#include "core/solvers/exact_ridge.h"

#include "core/base/memory_shortage.h"
#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/solvers/kernel_preconditioner.h"

namespace bochner {
namespace {

/// Factorising is kept for small problems, as it is exact to rounding and gives the evidence.
constexpr Index kFewestRowsToIterate = 3000;
constexpr double kUsualSteps = 12;
constexpr Index kMostExactSteps = 150;

/// λ as a share of the kernel's values, which a kernel with an amplitude needs.
double relativeRidge(const Kernel& kernel, const Rows& rows, double lambda) {
  return lambda / kernel.diagonal(rows.first(16)).mean();
}

/// Under this share of the kernel's values, λ leaves a system on which iterations are slow.
constexpr double kLeastRidgeToIterate = 2e-5;

/// Rounding each entry of K to a float changes K by about 1e-7·√n in norm.
Precision precisionFor(const Kernel& kernel, const Rows& rows, double lambda) {
  return relativeRidge(kernel, rows, lambda) > 2e-5 * std::sqrt(rows.rows()) ? Precision::Single
                                                                             : Precision::Double;
}

ExactPlan planToFactorise(const Kernel& kernel, const Rows& rows) {
  const auto n = static_cast<double>(rows.rows());
  return {false,
          {n * n * (Cholesky::flopsPerEntry(n) + kernel.flopsPerValue(rows) / 2)},
          sizeof(double) * n * (n + rows.valuesPerRow())};
}

ExactPlan planToIterate(const Kernel& kernel, const Rows& rows, Index outputs,
                        Precision precision) {
  const auto n = static_cast<double>(rows.rows());
  const auto columns = static_cast<double>(outputs);
  const double pass = KernelTiles::passWork(kernel, rows, precision);
  return {true,
          {KernelPreconditioner::work(kernel, rows) + pass +
           kUsualSteps * (pass + 2 * n * n * columns)},
          KernelPreconditioner::bytes(rows.rows()) +
              sizeof(double) * n * (3 * rows.valuesPerRow() + 10 * columns)};
}

Solution factorise(const Kernel& kernel, const Rows& rows, const Matrix& targets, double lambda,
                   const Execution& execution) {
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
  return solution;
}

/// A residual r puts an error of K(K + λI)⁻¹r in the fitted values, which is smaller than r.
Solution iterate(const Kernel& kernel, const Rows& rows, const Matrix& targets, double lambda,
                 const Execution& execution) {
  const Execution quiet = execution.quiet();
  const KernelTiles tiles(kernel, rows, precisionFor(kernel, rows, lambda));
  const KernelPreconditioner preconditioner(
      kernel, rows, tiles, lambda, execution.asPart([](double share) { return 0.3 * share; }));
  Solution solution;
  const auto times = [&](const Matrix& v) -> Matrix {
    const Stopwatch stopwatch;
    Matrix image = tiles.times(v, quiet) + lambda * v;
    solution.summary.featureSeconds += stopwatch.seconds();
    return image;
  };
  const double unit = unitOf(targets);
  const IterativeSolution found = conjugateGradients(
      {times, targets / unit, [&](const Matrix& v) { return preconditioner.solve(v, quiet); }},
      {kRidgeTolerance, kMostExactSteps},
      execution.asPart([](double share) { return 0.3 + 0.7 * share; }));
  solution.weights = unit * found.x;
  solution.summary.steps = std::max<Index>(found.steps, 1);
  if (!found.converged) solution.summary.unconvergedResidual = found.residual;
  return solution;
}

}  // namespace

ExactPlan planExactRidge(const Kernel& kernel, const Rows& rows, Index outputs, double lambda,
                         Solver solver) {
  const ExactPlan direct = planToFactorise(kernel, rows);
  if (solver == Solver::Direct || (solver == Solver::Auto && rows.rows() < kFewestRowsToIterate))
    return direct;
  const ExactPlan iterative =
      planToIterate(kernel, rows, outputs, precisionFor(kernel, rows, lambda));
  const bool quicker = relativeRidge(kernel, rows, lambda) > kLeastRidgeToIterate &&
                       iterative.work.nominal() < 0.7 * direct.work.nominal();
  return solver == Solver::Iterative || quicker || memoryShortage({}, direct.bytes) ? iterative
                                                                                    : direct;
}

Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, Solver solver, const Execution& execution) {
  const Stopwatch stopwatch;
  const bool iterates = planExactRidge(kernel, rows, targets.cols(), lambda, solver).iterates;
  Solution solution = (iterates ? iterate : factorise)(kernel, rows, targets, lambda, execution);
  if (solution.summary.unconvergedResidual && solver == Solver::Auto &&
      !memoryShortage({}, planToFactorise(kernel, rows).bytes))
    solution = factorise(kernel, rows, targets, lambda, execution);
  solution.summary.solveSeconds = stopwatch.seconds() - solution.summary.featureSeconds;
  return solution;
}

Index affordableExactRows(const Kernel& kernel, const Rows& rows, Index outputs, double lambda,
                          Solver solver) {
  constexpr double kMostWork = 1.6e12;
  Index count = rows.rows();
  if (count <= kMostRowsToHoldKernel || solver == Solver::Direct ||
      !(relativeRidge(kernel, rows, lambda) > kLeastRidgeToIterate))
    return std::min(count, kMostRowsToHoldKernel);
  // Precision is left out, so that the number does not change as λ moves through its usual range.
  while (count > kMostRowsToHoldKernel &&
         planToIterate(kernel, rows.first(count), outputs, Precision::Single).work.nominal() >
             kMostWork)
    count = (count - count / 20) / 1000 * 1000;
  return std::max(count, kMostRowsToHoldKernel);
}

}  // namespace bochner
