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

/// λ as a share of the kernel's values, which an amplitude changes.
double relativeRidge(const ExactDemands& demands) {
  return demands.lambda / demands.kernel.diagonal(demands.sample.first(16)).mean();
}

/// A smaller λ leaves a system on which iterations are slow.
bool hasRidgeToIterate(const ExactDemands& demands) {
  return relativeRidge(demands) > 2e-5;
}

/// Rounding each entry of K to a float changes K by about 1e-7·√n in norm.
Precision precisionFor(const ExactDemands& demands) {
  return relativeRidge(demands) > 2e-5 * std::sqrt(demands.rows) ? Precision::Single
                                                                 : Precision::Double;
}

ExactPlan planToFactorise(const ExactDemands& demands) {
  const auto n = static_cast<double>(demands.rows);
  return {false,
          {n * n * (Cholesky::flopsPerEntry(n) + demands.kernel.flopsPerValue(demands.sample) / 2)},
          sizeof(double) * n * (n + demands.sample.valuesPerRow())};
}

ExactPlan planToIterate(const ExactDemands& demands, Precision precision) {
  const auto n = static_cast<double>(demands.rows);
  const auto outputs = static_cast<double>(demands.outputs);
  const double flops = demands.kernel.flopsPerValue(demands.sample);
  const double pass =
      n * n / 2 * KernelTiles::flopsPerValue(demands.kernel, demands.sample, precision);
  return {true,
          {KernelPreconditioner::work(demands.rows, flops) + pass +
           kUsualSteps * (pass + 2 * n * n * outputs)},
          KernelPreconditioner::bytes(demands.rows, flops) +
              sizeof(double) * n * (3 * demands.sample.valuesPerRow() + 10 * outputs)};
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
  const KernelTiles tiles(kernel, rows,
                          precisionFor({kernel, rows, rows.rows(), targets.cols(), lambda}));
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
      {.times = times,
       .rightSide = targets / unit,
       .precondition = [&](const Matrix& v) { return preconditioner.solve(v, quiet); },
       .dualRidge = lambda},
      {kRidgeTolerance, kMostExactSteps},
      execution.asPart([](double share) { return 0.3 + 0.7 * share; }));
  solution.weights = unit * found.x;
  solution.summary.steps = std::max<Index>(found.steps, 1);
  if (!found.converged) solution.summary.unconvergedResidual = found.residual;
  return solution;
}

}  // namespace

ExactPlan planExactRidge(const ExactDemands& demands) {
  const ExactPlan direct = planToFactorise(demands);
  if (demands.solver == Solver::Direct ||
      (demands.solver == Solver::Auto && demands.rows < kFewestRowsToIterate))
    return direct;
  const ExactPlan iterative = planToIterate(demands, precisionFor(demands));
  const bool quicker =
      hasRidgeToIterate(demands) && iterative.work.nominal() < 0.7 * direct.work.nominal();
  return demands.solver == Solver::Iterative || quicker || memoryShortage({}, direct.bytes)
             ? iterative
             : direct;
}

Solution solveExactRidge(const Kernel& kernel, const Rows& rows, const Matrix& targets,
                         double lambda, Solver solver, const Execution& execution) {
  const Stopwatch stopwatch;
  const ExactDemands demands{kernel, rows, rows.rows(), targets.cols(), lambda, solver};
  Solution solution = (planExactRidge(demands).iterates ? iterate : factorise)(
      kernel, rows, targets, lambda, execution);
  if (solution.summary.unconvergedResidual && solver == Solver::Auto &&
      rows.rows() <= kMostRowsToHoldKernel && !memoryShortage({}, planToFactorise(demands).bytes))
    solution = factorise(kernel, rows, targets, lambda, execution);
  solution.summary.solveSeconds = stopwatch.seconds() - solution.summary.featureSeconds;
  return solution;
}

// Precision is left out, so that the number does not change as λ moves through its usual range.
Index affordableExactRows(const ExactDemands& demands) {
  constexpr double kMostWork = 1.6e12;
  if (demands.rows <= kMostRowsToHoldKernel || demands.solver == Solver::Direct ||
      !hasRidgeToIterate(demands))
    return std::min(demands.rows, kMostRowsToHoldKernel);
  // Only a fit to every row is the true exact solution, which is worth a longer wait.
  if (planToIterate(demands, Precision::Single).work.nominal() < 2 * kMostWork) return demands.rows;
  ExactDemands fewer = demands;
  while (fewer.rows > kMostRowsToHoldKernel &&
         planToIterate(fewer, Precision::Single).work.nominal() > kMostWork)
    fewer.rows = std::min<Index>((fewer.rows - 1) / 1000 * 1000, 100'000);
  return fewer.rows;
}

}  // namespace bochner
