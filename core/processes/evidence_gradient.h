#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/kernels/kernel.h"
#include "core/solvers/evidence.h"

namespace bochner {

/// The evidence of some rows, with the gradients of its two terms. Each gradient has an
/// entry for each parameter of the kernel, and a last one for log λ.
struct EvidenceGradient {
  Evidence evidence;
  Vector ofMisfit;          ///< ∂(yᵀα) = −αᵀ(∂A)α.
  Vector ofLogDeterminant;  ///< ∂(c·log|A|) = c·tr(A⁻¹∂A).

  /// The gradient of the log evidence.
  Vector ofLogarithm() const;
};

/// One tile of the kernel matrix: K(x, y), and two weights for each of its entries.
struct WeightedTile {
  Matrix x;
  Matrix y;
  std::array<Matrix, 2> weights;
};

/// Adds Σ weights[w]∘∂K/∂θₚ over the tile to sums(p, w), for each parameter θₚ.
using TileDerivative = std::function<void(const WeightedTile& tile, Matrix& sums)>;

/// The evidence of centred targets, of about unit size, and its gradient by `parameters` parameters
/// of the kernel. ∂K is made a tile at a time, and never held whole.
EvidenceGradient evidenceGradient(const Kernel& kernel, const ConstMatrixRef& rows,
                                  const Matrix& targets, double lambda, Index parameters,
                                  const TileDerivative& derivative, const Execution& execution);

}  // namespace bochner
