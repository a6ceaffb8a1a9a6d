#include "core/learn/ridge.h"

#include <cmath>
#include <utility>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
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
bool roundingMatters(double rounding, const Cholesky& factor, Index size,
                     const Execution& execution) {
  if (rounding == 0) return false;
  RandomStream random(Purpose::Probe, 0);
  const Vector probe = Vector::NullaryExpr(size, [&] { return random.uniform() - 0.5; });
  return factor.jitter() > 0 ||
         rounding * factor.solve(probe.normalized(), execution).norm() > kWeightTolerance;
}

}  // namespace

RidgeProblem::RidgeProblem(std::unique_ptr<const Design> design, Matrix targets)
    : design_(std::move(design)), targets_(std::move(targets)) {}

Solution RidgeProblem::solve(double lambda, const Execution& execution) {
  const double weights =
      static_cast<double>(design_->columns()) * static_cast<double>(targets_.cols());
  if (const auto shortage = memoryShortage("A fit of " + counted(design_->columns(), "column") +
                                               " to " + counted(targets_.cols(), "output"),
                                           sizeof(double) * weights)) {
    throw SettingsError(*shortage + " Lower D.");
  }
  const double formedBefore = firstSeconds_ + againSeconds_;
  const Stopwatch stopwatch;
  std::optional<Solution> solution;
  if (const Index steps = iterationBudget(); steps > 0)
    solution = iterate(lambda, steps, execution);
  if (!solution || (solution->summary.unconvergedResidual && canFactorise())) {
    solution = factorise(lambda, execution);
  }
  solution->summary.solveSeconds =
      stopwatch.seconds() - (firstSeconds_ + againSeconds_ - formedBefore);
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
  const auto steps = static_cast<Index>(factorising / costs->product);
  return steps < kFewestUsefulSteps ? 0 : std::min(steps / targets_.cols(), kMostSteps);
}

Solution RidgeProblem::iterate(double lambda, Index steps, const Execution& execution) const {
  // Without some ridge the system can be singular, and the iterations would diverge.
  const double ridge = std::max(lambda, 1e-14 * static_cast<double>(design_->rows()));
  const Execution quiet = execution.quiet();
  const auto apply = [&](const Vector& v) -> Vector {
    if (dual()) return ridge * v + design_->innerProductsTimes(v, quiet);
    return ridge * v + design_->transposeTimes(design_->times(v, quiet), quiet);
  };

  Solution solution{dual() ? targets_ : design_->transposeTimes(targets_, quiet)};
  solution.summary = {.jitter = ridge - lambda, .iterative = true};
  for (auto column : solution.weights.colwise()) {
    const IterativeSolution found =
        conjugateGradients(apply, column, {kResidualTolerance, steps}, execution);
    column = found.x;
    if (found.converged) continue;
    solution.summary.unconvergedResidual =
        std::max(found.residual, solution.summary.unconvergedResidual.value_or(0));
    if (canFactorise()) return solution;
  }
  if (dual()) solution.weights = design_->transposeTimes(solution.weights, quiet);
  return solution;
}

Solution RidgeProblem::factorise(double lambda, const Execution& execution) {
  if (!equations_) {
    const double operations = static_cast<double>(design_->rows()) * std::pow(size(), 2);
    firstSeconds_ = formEquations(
        operations < kSinglePrecisionFrom ? Precision::Double : Precision::Single, execution);
    firstRounding_ = equations_->rounding;
  }
  const auto copyGram = [&] { return copySymmetric(equations_->gram, execution); };
  std::optional<Cholesky> factor(std::in_place, copyGram, lambda, execution);
  const bool needsDouble = roundingMatters(firstRounding_, *factor, size(), execution);
  if (needsDouble && equations_->rounding > 0) {
    factor.reset();
    againSeconds_ = formEquations(Precision::Double, execution);
    factor.emplace(copyGram, lambda, execution);
  }

  // The time is what this λ costs from scratch, whatever was solved before it.
  Solution solution{factor->solve(equations_->rightSide, execution),
                    {.jitter = factor->jitter(),
                     .featureSeconds = firstSeconds_ + (needsDouble ? againSeconds_ : 0)}};
  if (dual()) solution.weights = design_->transposeTimes(solution.weights, execution);
  return solution;
}

/// Returns the time taken.
double RidgeProblem::formEquations(Precision precision, const Execution& execution) {
  const Stopwatch stopwatch;
  equations_.reset();
  equations_ = dual() ? NormalEquations{design_->innerProducts(execution), targets_}
                      : design_->normalEquations(targets_, precision, execution);
  return stopwatch.seconds();
}

}  // namespace bochner
