#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The factorisation A + (λ + jitter)·I = LLᵀ of a positive semi-definite A, made by blocks so that
/// it uses every thread and can be stopped. The jitter is 0 unless A + λI is singular to rounding.
class Cholesky {
 public:
  /// `makeMatrix` returns A's lower triangle. It is called again for each jitter tried, as the
  /// factor overwrites it. Throws Error if A is not finite.
  Cholesky(const std::function<Matrix()>& makeMatrix, double lambda, const Execution& execution);

  /// Returns (LLᵀ)⁻¹·b.
  Matrix solve(Matrix b, const Execution& execution) const;

  /// Returns b·L⁻ᵀ. If the rows of b have the covariance LLᵀ, those of the result have the
  /// identity.
  Matrix whiten(Matrix b, const Execution& execution) const;

  /// Returns L·b. If the entries of b are independent with variance 1, each column of the result
  /// has the covariance LLᵀ.
  Matrix colour(const Matrix& b) const;

  /// The lower triangle of (LLᵀ)⁻¹.
  Matrix inverse(const Execution& execution) const;

  /// L is the lower triangle of this.
  const Matrix& lower() const { return lower_; }
  double logDeterminant() const { return 2 * lower_.diagonal().array().log().sum(); }
  double jitter() const { return jitter_; }

  /// The work of factorising and solving, per entry of an A with `side` rows. In theory it is
  /// side/3; the excess is for the diagonal blocks and the solves, which run more slowly than a
  /// matrix product.
  static double flopsPerEntry(double side) { return 0.4 * (side + 200); }

 private:
  Matrix lower_;
  double jitter_ = 0;
};

}  // namespace bochner
