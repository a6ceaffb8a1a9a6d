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

/// The two numbers that describe a step of conjugate gradients, for each column.
struct StepShape {
  PerColumn length;     ///< α, the multiple of the direction that was added to x.
  PerColumn shrinkage;  ///< β, the factor by which rᵀM⁻¹r fell.
};

/// With a good preconditioner, every step has nearly the same length and shrinkage. One more step
/// can then borrow the last one's length, and so needs no product with A. This is the share of the
/// squared error that it should leave, allowing for how much the last two steps differed.
PerColumn leftByBorrowedStep(const StepShape& last, const StepShape& before) {
  return last.shrinkage.max(before.shrinkage) +
         ratios(last.length - before.length, last.length).square();
}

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
  StepShape before{PerColumn::Zero(size.size()), PerColumn::Ones(size.size())};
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
    const StepShape step{length, ratios(size, previous)};
    direction = descent + direction * step.shrinkage.matrix().asDiagonal();

    if (system.initialLoss) {
      // A step lowers the loss, and ‖x − x*‖²_A, by this much. What is left is the sum of the later
      // gains, if they go on shrinking so. rᵀM⁻¹r alone is too small wherever M exceeds A.
      const PerColumn gain = length * previous;
      const PerColumn shrinkage = step.shrinkage.min(0.5);
      scale = (scale - gain).max(smallestScale);
      const PerColumn squaredError = size.max(gain * shrinkage / (1 - shrinkage));
      solution.residual = worstRelativeError(squaredError, scale);
      const double afterBorrowing =
          worstRelativeError(squaredError * leftByBorrowedStep(step, before), scale);
      if (afterBorrowing <= limits.tolerance && limits.tolerance < solution.residual) {
        solution.x += direction * length.matrix().asDiagonal();
        solution.residual = afterBorrowing;
      }
      before = step;
    } else {
      solution.residual = worstRelativeError(dots(residual, residual), scale);
    }
    progress = std::max({progress, std::log(solution.residual) / std::log(limits.tolerance),
                         static_cast<double>(solution.steps) / static_cast<double>(limits.steps)});
    execution.report(std::min(progress, 1.0));
  }
  solution.converged = solution.residual <= limits.tolerance;
  return solution;
}

}  // namespace bochner
