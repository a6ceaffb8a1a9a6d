#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The factorisation T + λI = LDLᵀ of a tridiagonal T. The diagonal D holds the `pivots`, and L has
/// ones on its diagonal and the `multipliers` just below.
struct ShiftedTridiagonal {
  Vector pivots;
  Vector multipliers;

  /// (T + λI)⁻¹·b.
  Matrix solve(Matrix b) const;
  /// Returns W = b·L⁻ᵀ·D^(−½), for which WWᵀ = b·(T + λI)⁻¹·bᵀ.
  Matrix whiten(const ConstMatrixRef& b) const;
  double logDeterminant() const { return pivots.array().log().sum(); }
};

/// The reduction A = QTQᵀ of a positive semi-definite A, with Q orthogonal and T tridiagonal. It
/// costs about as much as six Cholesky factorisations. After that, A + λI can be solved cheaply for
/// any λ that is larger than the reduction's rounding error.
class Tridiagonal {
 public:
  /// The smallest λ that is safe to use, as a share of A's trace.
  static constexpr double kLeastShift = 1e-10;
  /// With fewer values of λ than this, a Cholesky factorisation for each is quicker.
  static constexpr Index kFewestShifts = 6;

  /// Only a's lower triangle is read.
  Tridiagonal(const ConstMatrixRef& a, const Execution& execution);

  /// Factorises T + λI.
  ShiftedTridiagonal shifted(double lambda) const;

  /// rotated() returns Qᵀ·b, and unrotated() returns Q·b.
  Matrix rotated(Matrix b) const;
  Matrix unrotated(Matrix b) const;
  /// The matrix Q itself.
  Matrix rotation(const Execution& execution) const;

 private:
  /// A run of Householder reflections. Their product is I − UVᵀ, and acts on the last rows only.
  struct Panel {
    Matrix u;
    Matrix v;
  };

  Vector diagonal_;
  Vector offDiagonal_;
  std::vector<Panel> panels_;
};

}  // namespace bochner
