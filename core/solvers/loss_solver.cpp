#include "core/solvers/loss_solver.h"

#include "core/base/errors.h"

namespace bochner {
namespace {

/// A smooth loss, as functions of the scores.
struct SmoothLoss {
  std::function<Matrix(const Matrix& scores)> derivatives;
  /// Each row's second derivative, as a mean over its outputs, given the first derivatives.
  std::function<Vector(const Matrix& derivatives)> curvatures;
};

/// A large problem is solved only as closely as scikit-learn's defaults would, or a little closer.
bool stepsAreDear(const Basis& basis) {
  return wideProduct(basis.rows(), basis.columns()) > 10'000'000;
}

double dotOf(const Matrix& a, const Matrix& b) {
  return a.cwiseProduct(b).sum();
}

/// Where a rising `slope` is near 0, given that it is negative at 0. This is regula falsi.
double zeroOf(const std::function<double(double)>& slope, double atZero) {
  Point below{0, atZero};
  Point above{1, slope(1)};
  while (above.y < 0.02 * atZero && above.x < 1e12)
    below = std::exchange(above, {3 * above.x, slope(3 * above.x)});
  Point found = above;
  for (int trial = 0; trial < 40 && std::abs(found.y) > -0.02 * atZero && above.y > 0; ++trial) {
    found.x = std::lerp(below.x, above.x, std::clamp(below.y / (below.y - above.y), 0.05, 0.95));
    found.y = slope(found.x);
    (found.y < 0 ? below : above) = found;
  }
  return found.x;
}

class SmoothMinimiser {
 public:
  SmoothMinimiser(const Basis& basis, const LossProblem& problem, const Execution& execution)
      : weights(Matrix::Zero(basis.columns(), problem.targets.cols())),
        scores(Matrix::Zero(basis.rows(), weights.cols())),
        basis_(basis),
        problem_(problem),
        execution_(execution.quiet()),
        sampleRows_(std::max<Index>(3 * basis.columns(), 2000)) {
    // A step waits for memory, so that each value of Z takes as long as fifty flops.
    const auto side = static_cast<double>(basis.columns());
    const auto rows = static_cast<double>(basis.rows());
    stepsPerHessian_ =
        side * (std::min(rows, static_cast<double>(sampleRows_)) + side) / (50 * rows);
    stepsToHessian_ = stepsPerHessian_;
  }

  /// Goes on from the present weights, until a few steps in a row each lower the objective by less
  /// than `tolerance` of it. Returns false if the steps run out first.
  bool minimise(const SmoothLoss& loss, double tolerance) {
    constexpr Index kMostSteps = 5000;
    Matrix direction;
    Matrix earlierGradient;
    double earlierSize = 0;
    for (int smallSteps = 0; smallSteps < smallStepsToStop(tolerance); ++steps) {
      if (steps >= kMostSteps) return false;
      const Matrix derivatives = loss.derivatives(scores);
      const Matrix penalty = problem_.penaltyGradient(weights);
      const Matrix gradient = basis_.transposeTimes(derivatives, execution_) + penalty;
      if (renewHessianIfDue(loss, derivatives)) earlierSize = 0;
      const Matrix scaled = hessian_ ? hessian_->solve(gradient, execution_) : gradient;
      // This is Polak and Ribière's rule, which starts afresh if it does not lead downhill.
      const double size = dotOf(scaled, gradient);
      const double kept =
          earlierSize > 0 ? (size - dotOf(scaled, earlierGradient)) / earlierSize : 0;
      direction = kept > 0 ? Matrix(kept * direction - scaled) : Matrix(-scaled);
      if (dotOf(direction, gradient) >= 0) direction = -scaled;
      earlierGradient = gradient;
      earlierSize = size;
      if (!std::isfinite(size))
        throw Error(
            "The features are too large for the loss's solver. Try a larger ℓ, or another "
            "scaling.");
      if (size <= 0) break;
      const double gain = stepAlong(direction, loss, dotOf(direction, gradient));
      // The sum of |ℓ′| stands in for the sum of the losses, which is of the same order.
      const double objectiveSize = derivatives.cwiseAbs().sum() + dotOf(weights, penalty) / 2;
      smallSteps = gain <= tolerance * objectiveSize ? smallSteps + 1 : 0;
    }
    return true;
  }

  Matrix weights;
  Matrix scores;
  Index steps = 0;

 private:
  /// Without a Hessian, one small step says little about the distance to the minimum.
  int smallStepsToStop(double tolerance) const {
    if (!hessian_) return 10;
    return tolerance < 1e-5 ? 3 : 1;
  }

  /// The Hessian is first estimated when the steps have cost as much as that does, and then after
  /// each four times as many.
  bool renewHessianIfDue(const SmoothLoss& loss, const Matrix& derivatives) {
    constexpr Index kMostRemadeColumns = 3000;
    if ((!basis_.isHeld() && basis_.columns() > kMostRemadeColumns) || --stepsToHessian_ > 0)
      return false;
    stepsToHessian_ = 4 * stepsPerHessian_;
    const Vector curvatures = loss.curvatures(derivatives);
    hessian_.reset();
    hessian_.emplace(
        [&] { return basis_.gram(curvatures, sampleRows_, Precision::Single, execution_); },
        problem_.lambda + 1e-7 * curvatures.sum(), execution_);
    return true;
  }

  /// Moves to the lowest point along the direction, and returns about how much that gains.
  double stepAlong(const Matrix& direction, const SmoothLoss& loss, double slope) {
    const Matrix change = basis_.times(direction, execution_);
    const double penaltySlope = dotOf(problem_.penaltyGradient(weights), direction);
    const double penaltyCurvature = dotOf(problem_.penaltyGradient(direction), direction);
    const double length = zeroOf(
        [&](double t) {
          return dotOf(loss.derivatives(scores + t * change), change) + penaltySlope +
                 t * penaltyCurvature;
        },
        slope);
    weights += length * direction;
    scores += length * change;
    return -length * slope / 2;
  }

  const Basis& basis_;
  const LossProblem& problem_;
  Execution execution_;
  Index sampleRows_;
  double stepsPerHessian_;
  double stepsToHessian_;
  std::optional<Cholesky> hessian_;
};

LossSolution minimiseLogistic(const Basis& basis, const LossProblem& problem,
                              const Execution& execution) {
  // A derivative's size is a probability p or its complement, and the curvature is p(1 − p).
  const SmoothLoss loss{
      [&](const Matrix& scores) {
        return lossDerivatives(Loss::Logistic, scores, problem.targets);
      },
      [](const Matrix& derivatives) -> Vector {
        return (derivatives.array().abs() * (1 - derivatives.array().abs())).rowwise().mean();
      }};
  SmoothMinimiser minimiser(basis, problem, execution);
  // A basis that is not held has a rough Hessian or none, so each of its steps gains less.
  const double tolerance = !stepsAreDear(basis) ? 1e-9 : basis.isHeld() ? 1e-4 : 1e-8;
  const bool converged = minimiser.minimise(loss, tolerance);
  return {minimiser.weights, minimiser.steps, converged};
}

// Each row has a multiplier a in [0, 1], which at the solution is minus the hinge's slope there. A
// round makes least the smooth loss whose slope by the margin m is −clamp(a + σ(1 − m), 0, 1), and
// then takes those slopes as the multipliers. The change in a, over σ, is the error of the margins.
LossSolution minimiseHinge(const Basis& basis, const LossProblem& problem,
                           const Execution& execution) {
  const double tolerance = stepsAreDear(basis) ? 0.01 : 1e-4;
  const auto y = problem.targets.array();
  Eigen::ArrayXXd multipliers = Eigen::ArrayXXd::Zero(basis.rows(), 1);
  double stiffness = 1;
  const SmoothLoss loss{
      [&](const Matrix& scores) -> Matrix {
        return -y * (multipliers + stiffness * (1 - y * scores.array())).max(0).min(1);
      },
      [&](const Matrix& derivatives) -> Vector {
        return stiffness *
               (derivatives.array() != 0 && derivatives.array().abs() < 1).cast<double>();
      }};
  SmoothMinimiser minimiser(basis, problem, execution);
  for (double error = 1; minimiser.minimise(loss, std::clamp(1e-4 * error * error, 1e-10, 1e-4));) {
    const Eigen::ArrayXXd earlier =
        std::exchange(multipliers, loss.derivatives(minimiser.scores).array().abs());
    error = (multipliers - earlier).abs().maxCoeff() / stiffness;
    if (error < tolerance) return {minimiser.weights, minimiser.steps};
    stiffness *= 2.5;
  }
  return {minimiser.weights, minimiser.steps, false};
}

}  // namespace

LossSolution minimiseLoss(const Basis& basis, const LossProblem& problem,
                          const Execution& execution) {
  if (problem.loss == Loss::Logistic) return minimiseLogistic(basis, problem, execution);
  LossSolution all{Matrix(basis.columns(), problem.targets.cols())};
  for (Index output = 0; output < all.weights.cols(); ++output) {
    const LossSolution one =
        minimiseHinge(basis, {Loss::Hinge, problem.targets.col(output), problem.lambda}, execution);
    all.weights.col(output) = one.weights;
    all.steps += one.steps;
    all.converged &= one.converged;
    execution.report(static_cast<double>(output + 1) / static_cast<double>(all.weights.cols()));
  }
  return all;
}

}  // namespace bochner
