#include "core/learn/ridge.h"

#include <cmath>
#include <utility>

#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr double kSinglePrecisionFrom = 2e10;  // Operations, n·m².
constexpr double kWeightTolerance = 1e-3;
constexpr double kResidualTolerance = 1e-7;
constexpr Index kFewestUsefulSteps = 100;
constexpr Index kMostSteps = 2000;
constexpr Index kLargestSparseFactor = 12000;

/// An error E in the Gram matrix moves w by (G + λI)⁻¹Ew, and Ew points in a random direction.
double relativeWeightError(const Cholesky& factor, const NormalEquations& equations,
                           const Execution& execution) {
  RandomStream random(Purpose::Probe, 0);
  const Vector probe =
      Vector::NullaryExpr(equations.gram.rows(), [&] { return random.uniform() - 0.5; });
  return equations.rounding * factor.solve(probe.normalized(), execution).norm();
}

}  // namespace

RidgeProblem::RidgeProblem(std::unique_ptr<const Design> design, Matrix targets)
    : design_(std::move(design)), targets_(std::move(targets)) {}

Solution RidgeProblem::solve(double lambda, const Execution& execution) {
  const double formedBefore = formingSeconds_;
  const Stopwatch stopwatch;
  std::optional<Solution> solution;
  if (const Index steps = iterationBudget(); steps > 0)
    solution = iterate(lambda, steps, execution);
  if (!solution || (solution->summary.unconvergedResidual && canFactorise())) {
    solution = factorise(lambda, execution);
  }
  solution->summary.featureSeconds = formingSeconds_;
  solution->summary.solveSeconds = stopwatch.seconds() - (formingSeconds_ - formedBefore);
  return std::move(*solution);
}

bool RidgeProblem::canFactorise() const {
  const auto side = static_cast<double>(size());
  return size() <= kLargestSparseFactor && !memoryShortage({}, 2 * sizeof(double) * side * side);
}

/// Steps per output; 0 if it is better to factorise at once.
Index RidgeProblem::iterationBudget() const {
  const std::optional<SparseCosts> costs = design_->sparseCosts();
  if (!costs || equations_) return 0;
  if (!canFactorise()) return kMostSteps;
  const double factorising = costs->gram + std::pow(static_cast<double>(size()), 3) / 3;
  const auto steps = static_cast<Index>(factorising / costs->product) / targets_.cols();
  return steps < kFewestUsefulSteps ? 0 : std::min(steps, kMostSteps);
}

Solution RidgeProblem::iterate(double lambda, Index steps, const Execution& execution) const {
  // Without some ridge the system can be singular, and the iterations would diverge.
  const double ridge = std::max(lambda, 1e-10 * static_cast<double>(design_->rows()));
  const Execution quiet = execution.quiet();
  const auto apply = [&](const Vector& v) -> Vector {
    if (dual()) return ridge * v + design_->innerProductsTimes(v, quiet);
    return ridge * v + design_->transposeTimes(design_->times(v, quiet), quiet);
  };

  Solution solution{dual() ? targets_ : design_->transposeTimes(targets_, quiet)};
  solution.summary.jitter = ridge - lambda;
  for (auto column : solution.weights.colwise()) {
    const IterativeSolution found =
        conjugateGradients(apply, column, {kResidualTolerance, steps}, execution);
    column = found.x;
    if (found.converged) continue;
    solution.summary.unconvergedResidual =
        std::max(found.residual, solution.summary.unconvergedResidual.value_or(0));
  }
  if (dual()) solution.weights = design_->transposeTimes(solution.weights, quiet);
  return solution;
}

Solution RidgeProblem::factorise(double lambda, const Execution& execution) {
  if (!equations_) {
    const double operations = static_cast<double>(design_->rows()) * std::pow(size(), 2);
    formEquations(operations < kSinglePrecisionFrom ? Precision::Double : Precision::Single,
                  execution);
  }
  const auto copyGram = [&] { return copySymmetric(equations_->gram, execution); };
  std::optional<Cholesky> factor(std::in_place, copyGram, lambda, execution);
  if (equations_->rounding > 0 &&
      (factor->jitter() > 0 ||
       relativeWeightError(*factor, *equations_, execution) > kWeightTolerance)) {
    factor.reset();
    formEquations(Precision::Double, execution);
    factor.emplace(copyGram, lambda, execution);
  }

  Solution solution{factor->solve(equations_->rightSide, execution), {factor->jitter()}};
  if (dual()) solution.weights = design_->transposeTimes(solution.weights, execution);
  return solution;
}

void RidgeProblem::formEquations(Precision precision, const Execution& execution) {
  const Stopwatch stopwatch;
  equations_.reset();
  equations_ = dual() ? NormalEquations{design_->innerProducts(execution), targets_}
                      : design_->normalEquations(targets_, precision, execution);
  formingSeconds_ += stopwatch.seconds();
}

}  // namespace bochner
