#pragma once

#include <optional>

#include "core/linalg/cholesky.h"
#include "core/solvers/kernel_tiles.h"

namespace bochner {

/// An approximation M of K + λI that is quick to invert:
///
///     M = FᵀF + (BᵀB)⁻¹.
///
/// FᵀF is the Nyström approximation of K from the first rows, and holds its broad structure. What
/// is left, R = K + λI − FᵀF, is mostly local. So each row is regressed on a few like rows that
/// come before it (Vecchia 1988), and the standardised errors of those regressions make a sparse B
/// with BᵀB ≈ R⁻¹. Smooth kernels need the first part, and rough ones the second.
class KernelPreconditioner {
 public:
  /// The rows must be in random order.
  KernelPreconditioner(const Kernel& kernel, const Rows& rows, const KernelTiles& tiles,
                       double lambda, const Execution& execution);

  /// Returns M⁻¹v.
  Matrix solve(const Matrix& v, const Execution& execution) const;

  /// The nominal flops of making one, beside its pass over the tiles, and the memory that it takes.
  static double work(Index rows, double flopsPerValue);
  static double bytes(Index rows, double flopsPerValue);

 private:
  /// One row of B. The row's own position is the last of `rows`.
  struct Regression {
    std::vector<Index> rows;
    Vector weights;
  };

  Matrix timesResidualInverse(const Matrix& v) const;

  MatrixOf<float> factor_;  ///< F, which has a column for each row.
  std::vector<Regression> regressions_;
  std::optional<Cholesky> inner_;  ///< The factorisation of I + FBᵀBFᵀ.
};

}  // namespace bochner
