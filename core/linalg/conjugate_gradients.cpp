#include "core/linalg/conjugate_gradients.h"

#include <cmath>
#include <utility>

namespace bochner {
namespace {

using PerColumn = Eigen::Array<double, 1, Eigen::Dynamic>;

PerColumn dots(const Matrix& a, const Matrix& b) {
  return a.cwiseProduct(b).colwise().sum();
}

/// 0 for a column that is solved exactly.
PerColumn ratios(const PerColumn& above, const PerColumn& below) {
  return (below > 0).select(above / below, 0);
}

double worstRelativeError(const PerColumn& squaredError, const PerColumn& scale) {
  return std::sqrt(ratios(squaredError, scale).maxCoeff<Eigen::PropagateNaN>());
}

/// The range of the steps so far, for each column.
class StepHistory {
 public:
  explicit StepHistory(Index columns)
      : shortest_(PerColumn::Constant(columns, INFINITY)),
        longest_(PerColumn::Zero(columns)),
        slowest_(PerColumn::Zero(columns)) {}

  /// `length` is the multiple α of the direction that was added to x, and `shrinkage` is the factor
  /// β by which rᵀM⁻¹r fell.
  void add(const PerColumn& length, const PerColumn& shrinkage) {
    shortest_ = shortest_.min(length);
    longest_ = longest_.max(length);
    slowest_ = slowest_.max(shrinkage);
    ++steps_;
  }

  /// With a good preconditioner, every step has nearly the same α and β. One more step can then
  /// borrow the last one's length, and so needs no product with A. This is the share of the squared
  /// error that it should leave. An outlying eigenvalue of M⁻¹A would spoil such a step, but it
  /// nearly always makes one of the first three steps unlike the others.
  PerColumn leftByBorrowedStep() const {
    if (steps_ < 3) return PerColumn::Ones(slowest_.size());
    return slowest_ + ratios(longest_ - shortest_, shortest_).square();
  }

 private:
  PerColumn shortest_;
  PerColumn longest_;
  PerColumn slowest_;
  Index steps_ = 0;
};

}  // namespace

IterativeSolution conjugateGradients(const LinearSystem& system, IterationLimits limits,
                                     const Execution& execution) {
  Matrix residual = system.rightSide;
  Matrix direction = system.precondition ? system.precondition(residual) : residual;
  PerColumn size = dots(residual, direction);
  PerColumn scale = system.initialLoss ? PerColumn(*system.initialLoss) : dots(residual, residual);
  const PerColumn smallestScale = 1e-8 * scale;

  IterativeSolution solution{Matrix::Zero(residual.rows(), residual.cols()),
                             size.any() ? 1.0 : 0.0};
  StepHistory history(size.size());
  IterativeSolution closest = system.dualRidge ? solution : IterativeSolution();
  double progress = 0;
  for (; solution.steps < limits.steps && solution.residual > limits.tolerance; ++solution.steps) {
    execution.checkStop();
    const Matrix image = system.times(direction);
    const PerColumn length = ratios(size, dots(direction, image));
    solution.x += direction * length.matrix().asDiagonal();
    residual -= image * length.matrix().asDiagonal();

    const Matrix preconditioned = system.precondition ? system.precondition(residual) : Matrix();
    const Matrix& descent = system.precondition ? preconditioned : residual;
    const PerColumn previous = std::exchange(size, dots(residual, descent));
    const PerColumn shrinkage = ratios(size, previous);
    direction = descent + direction * shrinkage.matrix().asDiagonal();

    if (system.initialLoss) {
      // A step lowers the loss, and ‖x − x*‖²_A, by this much. What is left is the sum of the later
      // gains, if they go on shrinking so. rᵀM⁻¹r alone is too small wherever M exceeds A.
      const PerColumn gain = length * previous;
      const PerColumn rate = shrinkage.min(0.5);
      scale = (scale - gain).max(smallestScale);
      const PerColumn squaredError = size.max(gain * rate / (1 - rate));
      solution.residual = worstRelativeError(squaredError, scale);
      history.add(length, shrinkage);
      const double afterBorrowing =
          worstRelativeError(squaredError * history.leftByBorrowedStep(), scale);
      if (afterBorrowing <= limits.tolerance && limits.tolerance < solution.residual) {
        solution.x += direction * length.matrix().asDiagonal();
        solution.residual = afterBorrowing;
      }
    } else if (system.dualRidge) {
      const PerColumn squaredError = dots(residual, residual);
      const PerColumn ofMisses = std::pow(30 * *system.dualRidge, 2) * dots(solution.x, solution.x);
      solution.residual = worstRelativeError(squaredError, ofMisses.max(smallestScale).min(scale));
      if (const double ofTargets = worstRelativeError(squaredError, scale);
          ofTargets < closest.residual)
        closest = {solution.x, ofTargets};
    } else {
      solution.residual = worstRelativeError(dots(residual, residual), scale);
    }
    progress = std::max({progress, std::log(solution.residual) / std::log(limits.tolerance),
                         static_cast<double>(solution.steps) / static_cast<double>(limits.steps)});
    execution.report(std::min(progress, 1.0));
  }
  solution.converged = solution.residual <= limits.tolerance;
  if (!solution.converged && system.dualRidge) solution.x = std::move(closest.x);
  return solution;
}

}  // namespace bochner
