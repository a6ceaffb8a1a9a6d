#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// T + λI = LDLᵀ, where L has ones on its diagonal and the multipliers just below.
struct ShiftedTridiagonal {
  Vector pivots;
  Vector multipliers;

  /// (T + λI)⁻¹·b.
  Matrix solve(Matrix b) const;
  /// b·L⁻ᵀ·D^(−½), whose rows' inner products are those of b under (T + λI)⁻¹.
  Matrix whiten(const ConstMatrixRef& b) const;
  double logDeterminant() const { return pivots.array().log().sum(); }
};

/// A = QTQᵀ for a positive semi-definite A, with Q orthogonal and T tridiagonal. It costs about as
/// much as six Cholesky factors, and then serves A + λI for any λ that is not lost in its rounding.
class Tridiagonal {
 public:
  /// The least λ, as a share of A's trace.
  static constexpr double kLeastShift = 1e-10;
  /// For fewer values of λ, a Cholesky factor of each is quicker.
  static constexpr Index kFewestShifts = 6;

  /// Only a's lower triangle is read.
  Tridiagonal(Matrix a, const Execution& execution);

  ShiftedTridiagonal shifted(double lambda) const;

  /// Qᵀ·b and Q·b.
  Matrix rotated(Matrix b) const;
  Matrix unrotated(Matrix b) const;
  /// Q.
  Matrix rotation(const Execution& execution) const;

 private:
  /// Some reflections, whose product is I − UVᵀ on the last rows.
  struct Panel {
    Matrix u;
    Matrix v;
  };

  Vector diagonal_;
  Vector offDiagonal_;
  std::vector<Panel> panels_;
};

}  // namespace bochner
