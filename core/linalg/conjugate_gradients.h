#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

struct IterationLimits {
  double tolerance = 0;  ///< On ‖b − Ax‖/‖b‖.
  Index steps = 0;
};

struct IterativeSolution {
  Vector x;
  double residual = 0;  ///< ‖b − Ax‖/‖b‖.
  bool converged = false;
};

/// Solves Ax = b for symmetric positive definite A, given as the function v ↦ Av.
IterativeSolution conjugateGradients(const std::function<Vector(const Vector&)>& apply,
                                     const Vector& b, IterationLimits limits,
                                     const Execution& execution);

}  // namespace bochner
