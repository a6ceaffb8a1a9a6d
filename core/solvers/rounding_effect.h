#pragma once

#include "core/linalg/cholesky.h"

namespace bochner {

/// What happens to ridge when its Gram matrix is made from Z + E, where E is rounding error. The
/// weights w then move by about (ZᵀZ + λI)⁻¹(EᵀZ + ZᵀE)w.
class RoundingEffect {
 public:
  /// `rounding` is the size of E, as in NormalEquations, and `factor` is that of ZᵀZ + λI.
  RoundingEffect(double rounding, const Cholesky& factor, const Execution& execution);

  /// The relative change in the fitted values Zw. It is also about the share of the weights' error
  /// that one step of iterative refinement leaves.
  double onFittedValues() const;

  /// The relative change in `weights`, which were solved for with this `rightSide`.
  double onWeights(const Matrix& weights, const Matrix& rightSide) const;

 private:
  double rounding_;
  double amplification_ = 0;  ///< How much (ZᵀZ + λI)⁻¹ lengthens a vector in a random direction.
};

}  // namespace bochner
