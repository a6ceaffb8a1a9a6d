#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Eigenvalues in descending order, and the eigenvector of each as a column of `vectors`.
struct Eigenpairs {
  Vector values;
  Matrix vectors;
  bool converged = true;
};

/// All the eigenpairs of a small symmetric matrix, of which only the lower triangle is read. The
/// computation cannot be stopped.
Eigenpairs allEigenpairs(Matrix symmetric);

/// The `count` largest eigenpairs (θ, v) of a positive semi-definite matrix A with `size` rows, by
/// restarted block Lanczos. `times` computes v ↦ Av. It has converged when each residual ‖Av − θv‖
/// is at most `tolerance` times the largest eigenvalue.
Eigenpairs leadingEigenpairs(const std::function<Matrix(const Matrix&)>& times, Index size,
                             Index count, double tolerance, const Execution& execution);

/// How alike the column spaces of `a` and `b` are once each column is centred: the mean cosine of
/// the principal angles between them, from 0 (orthogonal) to 1 (the same).
double meanCanonicalCorrelation(const Matrix& a, const Matrix& b);

}  // namespace bochner
