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

  /// The optional preconditioner v ↦ M⁻¹v, for some M that is close to A.
  std::function<Matrix(const Matrix&)> precondition{};

  /// Set only if Ax = b is the normal equations of a least-squares problem. It holds that problem's
  /// loss at x = 0 for each column, which is the sum of the squared targets.
  std::optional<RowVector> initialLoss{};

  /// Set only if Ax = b is ridge's dual system (K + λI)α = y. It holds λ.
  std::optional<double> dualRidge{};
};

/// When conjugate gradients stop.
struct IterationLimits {
  /// They have converged once the relative residual ‖b − Ax‖/‖b‖ is at most this in every column.
  ///
  /// With a `dualRidge`, ‖b‖ is replaced by 30‖λα‖ if that is smaller. The fit misses its
  /// targets by λα, so a close fit is solved more closely.
  ///
  /// With an `initialLoss`, the test is instead on an estimate of ‖x − x*‖_A/√loss, where x* is the
  /// exact solution. The last step may then be taken without a product with A.
  double tolerance = 0;
  Index steps = 0;  ///< The most steps to take.
};

struct IterativeSolution {
  Matrix x;
  /// The final value of the error that the tolerance limits, in the worst column.
  double residual = 0;
  bool converged = false;
  Index steps = 0;
};

/// Solves the system by conjugate gradients, starting from x = 0. The columns are solved side by
/// side, so that they share each product with A. If a dual system does not converge, the step with
/// the least residual is returned, as that bounds the error in the fitted values.
IterativeSolution conjugateGradients(const LinearSystem& system, IterationLimits limits,
                                     const Execution& execution);

}  // namespace bochner
