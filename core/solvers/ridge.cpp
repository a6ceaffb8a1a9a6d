#include "core/solvers/ridge.h"

#include <cmath>
#include <utility>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/linalg/symmetric.h"

namespace bochner {

// The evidence needs yᵀα and |ZZᵀ + λI|, which the dual gives directly. From the primal, with n
// rows and m columns, yᵀα = (yᵀy − wᵀZᵀy)/λ and |ZZᵀ + λI| = λⁿ⁻ᵐ·|ZᵀZ + λI|.
std::optional<Evidence> ridgeEvidence(const ConstMatrixRef& targets,
                                      const ConstMatrixRef& rightSide, const ConstMatrixRef& solved,
                                      double logDeterminant, double lambda, Precision precision) {
  if (rightSide.rows() == targets.rows() && rightSide == targets)
    return Evidence::of(targets, solved, logDeterminant);
  const double unit = unitOf(targets);
  const double total = (targets / unit).squaredNorm();
  const double left = total - (solved / unit).cwiseProduct(rightSide / unit).sum();
  // The difference must stand clear of the rounding of the sums.
  if (lambda <= 0 || left < (precision == Precision::Single ? 1e-3 : 1e-11) * total)
    return std::nullopt;
  const double extra = static_cast<double>(targets.rows() - solved.rows()) * std::log(lambda);
  return Evidence{static_cast<double>(targets.size()), left / lambda,
                  static_cast<double>(targets.cols()) * (logDeterminant + extra), unit};
}

RidgeProblem::RidgeProblem(std::unique_ptr<const Design> design, Matrix targets)
    : design_(std::move(design)), targets_(std::move(targets)) {}

Solution RidgeProblem::solve(double lambda, const Execution& execution, Solver solver) {
  const double weights =
      static_cast<double>(design_->columns()) * static_cast<double>(targets_.cols());
  if (const auto shortage = memoryShortage("A fit of " + counted(design_->columns(), "column") +
                                               " to " + counted(targets_.cols(), "output"),
                                           sizeof(double) * weights)) {
    throw SettingsError(*shortage + " Lower D.");
  }
  const double formedBefore = formingSeconds_;
  const Stopwatch stopwatch;
  std::optional<Solution> solution;
  const auto plan = [&](Solver wanted) {
    return planRidge(design_->costs(),
                     {static_cast<double>(targets_.cols()), lambda, wanted, execution.threads()});
  };
  const RidgePlan first = plan(solver);
  if (first.steps > 0) solution = iterate(lambda, first, execution);
  if (!solution || (solution->summary.unconvergedResidual && first.canFactorise)) {
    solution = factorise(lambda, plan(Solver::Direct), execution);
  }
  solution->summary.solveSeconds = stopwatch.seconds() - (formingSeconds_ - formedBefore);
  solution->summary.shortOfMemory = solution->summary.steps > first.stepsGivenMemory;
  return std::move(*solution);
}

Solution RidgeProblem::iterate(double lambda, const RidgePlan& plan,
                               const Execution& execution) const {
  // Without some ridge the system can be singular, and the iterations would diverge.
  const double ridge = std::max(lambda, 1e-14 * static_cast<double>(design_->rows()));
  IterativeSolution found =
      dual() ? iterateOnDual(ridge, plan, execution) : iterateOnPrimal(ridge, plan, execution);
  return {dual() ? design_->transposeTimes(found.x, execution.quiet()) : std::move(found.x),
          {ridge - lambda, found.converged ? std::nullopt : std::optional(found.residual),
           std::max<Index>(found.steps, 1)}};
}

// Solves (ZZᵀ + λI)α = y by conjugate gradients. A residual r puts an error of ZZᵀ(ZZᵀ + λI)⁻¹r in
// the fitted values. That is smaller than r, so a tolerance on r also bounds it.
IterativeSolution RidgeProblem::iterateOnDual(double lambda, const RidgePlan& plan,
                                              const Execution& execution) const {
  DualSystem system = design_->dualSystem(targets_, lambda, execution.quiet());
  system.dualRidge = lambda;
  IterativeSolution found = conjugateGradients(
      system, {plan.tight ? kTightTolerance : kRidgeTolerance, plan.steps}, execution);
  if (!system.order.empty()) found.x(system.order, Eigen::all) = Matrix(found.x);
  return found;
}

/// Solves (ZᵀZ + λI)w = Zᵀy by conjugate gradients, preconditioned by a sketch if the plan has one.
IterativeSolution RidgeProblem::iterateOnPrimal(double lambda, const RidgePlan& plan,
                                                const Execution& execution) const {
  const Execution quiet = execution.quiet();
  const NormalProduct product = design_->normalProduct(quiet);
  LinearSystem system{[&](const Matrix& v) -> Matrix { return lambda * v + product(v, {}, quiet); },
                      {}};
  if (plan.groupRows == 0) {
    system.rightSide = product(Matrix::Zero(size(), targets_.cols()), targets_, quiet);
    // A residual r puts an error of at most ‖r‖/(2√λ) in the fitted values, so `enough` is the
    // relative residual that keeps this error within kRidgeTolerance·‖y‖.
    const double enough =
        2 * kRidgeTolerance * std::sqrt(lambda) * targets_.norm() / system.rightSide.norm();
    const double tolerance = plan.tight || !(enough > kTightTolerance)
                                 ? kTightTolerance
                                 : std::min(enough, kRidgeTolerance);
    return conjugateGradients(system, {tolerance, plan.steps}, execution);
  }
  const Execution preconditioning = execution.during("Making a preconditioner");
  const auto sketch = [&] {
    NormalEquations sketched =
        design_->sketchedEquations(targets_, plan.groupRows, preconditioning);
    system.rightSide = std::move(sketched.rightSide);
    return std::move(sketched.gram);
  };
  // The sketch is inaccurate where rare rows share a group, so the preconditioner gets a larger
  // ridge: 0.2, which is a fifth of one row's ‖z‖² = 1, but kept between λ and 16λ.
  const Cholesky factor(sketch, std::clamp(0.2, lambda, 16 * lambda), preconditioning);
  system.precondition = [&](const Matrix& v) { return factor.solve(v, quiet); };
  system.initialLoss = targets_.colwise().squaredNorm();
  return conjugateGradients(system, {2 * kRidgeTolerance, plan.steps}, execution);
}

bool RidgeProblem::holdsGramFor(double lambda, Solver solver) const {
  const RidgePlan plan =
      planRidge(design_->costs(), {static_cast<double>(targets_.cols()), lambda, solver});
  return equations_ && plan.steps == 0 && (plan.precision == precision_ || singleRounding_ > 0);
}

// Solves by a Cholesky factorisation. The weights are those that a new RidgeProblem would give,
// whichever Gram matrix an earlier solve has left.
Solution RidgeProblem::factorise(double lambda, const RidgePlan& plan, const Execution& execution) {
  std::optional<Cholesky> factor;
  Matrix weights;
  const auto solveIn = [&](Precision precision) {
    if (factor && precision == precision_) return;
    factor.reset();
    if (!equations_ || precision != precision_) formEquations(precision, execution);
    factor.emplace([&] { return copySymmetric(equations_->gram, execution); }, lambda, execution);
    weights = factor->solve(equations_->rightSide, execution);
  };

  // The time that is reported is also what a new RidgeProblem would take to form its Gram matrix.
  double formingSeconds = 0;
  bool needsDouble = plan.precision == Precision::Double;
  if (!needsDouble) {
    // Once the rounding error of single precision is known, the Gram matrix that is already held,
    // in either precision, can tell how far that error would move the weights.
    solveIn(equations_ && singleRounding_ > 0 ? precision_ : Precision::Single);
    const RoundingEffect effect(singleRounding_, *factor, execution);
    const bool drifts =
        !(effect.onWeights(weights, equations_.value().rightSide) <= kRidgeTolerance);
    needsDouble = drifts && !(plan.canRefine && effect.onFittedValues() <= kMostRefinableError);
    if (!needsDouble) solveIn(Precision::Single);
    needsDouble = needsDouble || (drifts && !refine(weights, *factor, lambda, effect, execution));
    formingSeconds = singleSeconds_;
  }
  if (needsDouble) {
    solveIn(Precision::Double);
    formingSeconds += doubleSeconds_;
  }
  const std::optional<Evidence> evidence =
      ridgeEvidence(targets_, equations_.value().rightSide, weights, factor->logDeterminant(),
                    lambda + factor->jitter(), precision_);
  if (dual()) weights = design_->transposeTimes(weights, execution);
  return {std::move(weights),
          {.jitter = factor->jitter(), .featureSeconds = formingSeconds, .evidence = evidence}};
}

/// Iterative refinement: repeats w ← w + (G + λI)⁻¹(Zᵀ(y − Zw) − λw), where G is the rounded Gram
/// matrix. The residual is computed from Z itself, so G's rounding only slows the convergence.
/// Returns false if w has not converged after a few passes.
bool RidgeProblem::refine(Matrix& weights, const Cholesky& factor, double lambda,
                          const RoundingEffect& effect, const Execution& execution) const {
  constexpr int kMostPasses = 5;
  const Execution quiet = execution.quiet();
  const NormalProduct product = design_->normalProduct(quiet);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const Matrix change =
        factor.solve(product(-weights, targets_, quiet) - lambda * weights, quiet);
    weights += change;
    // What is left is a small share of the change. The factor allows for a poor estimate of it.
    const double left = 10 * effect.onFittedValues() * change.stableNorm();
    if (left <= kRidgeTolerance * weights.stableNorm()) return true;
  }
  return false;
}

void RidgeProblem::formEquations(Precision precision, const Execution& execution) {
  const Stopwatch stopwatch;
  equations_.reset();
  equations_ = dual() ? NormalEquations{design_->innerProducts(execution), targets_}
                      : design_->normalEquations(targets_, precision, execution);
  precision_ = precision;
  if (precision == Precision::Single) singleRounding_ = equations_->rounding;
  formingSeconds_ += (precision == Precision::Single ? singleSeconds_ : doubleSeconds_) =
      stopwatch.seconds();
}

}  // namespace bochner
