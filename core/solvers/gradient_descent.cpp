#include "core/solvers/gradient_descent.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/linalg/eigenpairs.h"

namespace bochner {
namespace {

class FrozenDescent final : public GradientDescent {
 public:
  FrozenDescent(Basis basis, LossProblem problem, double stepSize, const Execution& execution)
      : GradientDescent(std::move(problem), stepSize), basis_(std::move(basis)) {
    const auto times = [&](const Matrix& v) {
      return gradientOf(basis_.times(masked(v), execution), execution);
    };
    length_ = stepLength(leadingEigenpairs(times, basis_.columns(), 1, 1e-4, execution).values(0));
  }

 private:
  /// The squared loss has no bias to learn.
  Matrix masked(Matrix weights) const {
    if (problem().loss == Loss::Squared) weights.bottomRows(1).setZero();
    return weights;
  }

  Matrix gradientOf(const Matrix& derivatives, const Execution& execution) const {
    return masked(basis_.transposeTimes(derivatives, execution));
  }

  State start() const override {
    return {Matrix::Zero(basis_.columns(), problem().targets.cols())};
  }

  void advance(State& state, Index from, Index to, const Execution& execution) const override {
    for (Index step = from; step < to; ++step) {
      const Matrix derivatives =
          derivativesAt(basis_.times(state.weights, execution), {0, basis_.rows()});
      state.weights -=
          length_ * (gradientOf(derivatives, execution) + problem().penaltyGradient(state.weights));
    }
  }

  WeightedMap modelAt(const State& state, const Execution& execution) const override {
    return basis_.modelOf(state.weights, execution);
  }

  Basis basis_;
  double length_ = 0;
};

/// With the squared loss, t steps fit a share 1 − (1 − ηs)ᵗ of the solution's component along each
/// eigenvector of ZᵀZ + λI, where s is its eigenvalue. A state's weights are those components.
class DiagonalDescent final : public GradientDescent {
 public:
  DiagonalDescent(Basis basis, LossProblem given, double stepSize, const Execution& execution)
      : GradientDescent(std::move(given), stepSize), basis_(std::move(basis)) {
    const Index side = basis_.columns() - 1;
    Eigenpairs pairs = allEigenpairs(
        basis_.gram(Vector::Ones(basis_.rows()), basis_.rows(), Precision::Double, execution)
            .topLeftCorner(side, side));
    length_ = stepLength(pairs.values(0));
    curvatures_ = pairs.values.array().max(1e-300) + problem().lambda;
    vectors_ = std::move(pairs.vectors);
    pulls_ =
        vectors_.transpose() * basis_.transposeTimes(problem().targets, execution).topRows(side);
  }

  std::optional<WeightedMap> ridgeLike(Index steps, const Execution& execution) const override {
    const double penalty = 1 / (length_ * static_cast<double>(steps));
    return modelAt({pulls_.array().colwise() / (curvatures_ + penalty)}, execution);
  }

 private:
  State start() const override { return {Matrix::Zero(pulls_.rows(), pulls_.cols())}; }

  void advance(State& state, Index /*from*/, Index to,
               const Execution& /*execution*/) const override {
    const auto t = static_cast<double>(to);
    const Eigen::ArrayXd fitted = (length_ * curvatures_).unaryExpr([t](double rate) {
      return rate < 1 ? -std::expm1(t * std::log1p(-rate)) : 1 - std::pow(1 - rate, t);
    });
    if (!(fitted.abs().maxCoeff() < 100)) refuseToDiverge();
    state.weights = pulls_.array().colwise() * (fitted / curvatures_);
  }

  WeightedMap modelAt(const State& state, const Execution& execution) const override {
    Matrix weights = Matrix::Zero(basis_.columns(), pulls_.cols());
    weights.topRows(vectors_.rows()) = vectors_ * state.weights;
    return basis_.modelOf(weights, execution);
  }

  Basis basis_;
  double length_ = 0;
  Eigen::ArrayXd curvatures_;
  Matrix vectors_;
  Matrix pulls_;  ///< Zᵀy, along each eigenvector.
};

}  // namespace

Index GradientDescent::checkpointAfter(Index steps) {
  Index next = 1;
  while (next <= steps) next += 1 + next / 6;
  return next;
}

WeightedMap GradientDescent::after(Index steps, const Execution& execution) {
  constexpr Index kMostValuesToRemember = 200'000;
  if (checkpoints_.empty()) checkpoints_[0] = start();
  auto [reached, state] = std::pair<Index, State>(*std::prev(checkpoints_.upper_bound(steps)));
  const bool remembers = state.weights.size() + state.directions.size() <= kMostValuesToRemember;
  while (reached < steps) {
    const Index checkpoint = checkpointAfter(reached);
    const Index next = std::min(checkpoint, steps);
    advance(state, reached, next, execution.quiet());
    reached = next;
    if (latest_ > 0) checkpoints_.erase(latest_);
    checkpoints_[reached] = state;
    latest_ = remembers && reached == checkpoint ? 0 : reached;
    execution.report(static_cast<double>(reached) / static_cast<double>(steps));
  }
  return modelAt(state, execution.quiet());
}

// The logistic loss curves by at most a quarter, or a half with many classes. The hinge loss has no
// curvature, and takes the squared loss's steps.
double GradientDescent::stepLength(double eigenvalue) const {
  const double curvature = problem_.loss != Loss::Logistic ? 1
                           : problem_.targets.cols() == 1  ? 0.25
                                                           : 0.5;
  return stepSize_ / std::max(curvature * eigenvalue + problem_.lambda, 1e-300);
}

Matrix GradientDescent::derivativesAt(const Matrix& scores, Block rows) const {
  const double most = (problem_.loss == Loss::Squared ? 100 : 1e6) * largestTarget_;
  if (!(scores.cwiseAbs().maxCoeff<Eigen::PropagateNaN>() <= most)) refuseToDiverge();
  return lossDerivatives(problem_.loss, scores, rowsOf(problem_.targets, rows));
}

void GradientDescent::refuseToDiverge() const {
  throw SettingsError("Gradient descent diverges with a step size of " + formatNumber(stepSize_) +
                      ": each step overshoots the lowest point by more than it set out from. "
                      "Keep the step size under 2.");
}

std::unique_ptr<GradientDescent> descentOn(Basis basis, LossProblem problem, double stepSize,
                                           const Execution& execution) {
  if (problem.loss == Loss::Squared && basis.isHeld() &&
      basis.columns() <= kMostColumnsToDiagonalise + 1)
    return std::make_unique<DiagonalDescent>(std::move(basis), std::move(problem), stepSize,
                                             execution.quiet());
  return std::make_unique<FrozenDescent>(std::move(basis), std::move(problem), stepSize,
                                         execution.quiet());
}

}  // namespace bochner
