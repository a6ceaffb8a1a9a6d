#pragma once

#include <functional>
#include <optional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Ax = b for symmetric positive definite A, with a column of x for each column of b.
struct LinearSystem {
  std::function<Matrix(const Matrix&)> times;  ///< v ↦ Av.
  Matrix rightSide;

  /// v ↦ M⁻¹v, for some M that is close to A.
  std::function<Matrix(const Matrix&)> precondition{};

  /// Set if these are the normal equations of least squares: each column's sum of squares at x = 0.
  std::optional<RowVector> initialLoss{};
};

struct IterationLimits {
  /// On ‖b − Ax‖/‖b‖. For least squares, on an estimate of ‖x − x*‖_A over the root of the loss.
  double tolerance = 0;
  Index steps = 0;
};

struct IterativeSolution {
  Matrix x;
  double residual = 0;  ///< What the tolerance is on, in the worst column.
  bool converged = false;
  Index steps = 0;
};

/// The columns are solved side by side, so that they share each product with A.
IterativeSolution conjugateGradients(const LinearSystem& system, IterationLimits limits,
                                     const Execution& execution);

}  // namespace bochner
