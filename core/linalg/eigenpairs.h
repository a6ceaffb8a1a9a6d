#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The largest first.
struct Eigenpairs {
  Vector values;
  Matrix vectors;
  bool converged = true;
};

/// Of a small symmetric matrix, from its lower triangle. It cannot be stopped.
Eigenpairs allEigenpairs(Matrix symmetric);

/// The `count` largest of a positive semi-definite A of that `size`, by restarted block Lanczos.
/// Each residual ‖Av − θv‖ ends under `tolerance` times the largest eigenvalue.
Eigenpairs leadingEigenpairs(const std::function<Matrix(const Matrix&)>& times, Index size,
                             Index count, double tolerance, const Execution& execution);

/// The cosines of the angles between the spans of two sets of centred columns, averaged.
double meanCanonicalCorrelation(const Matrix& a, const Matrix& b);

}  // namespace bochner
