#include "core/solvers/rounding_effect.h"

#include <cmath>

#include "core/base/random.h"

namespace bochner {

RoundingEffect::RoundingEffect(double rounding, const Cholesky& factor, const Execution& execution)
    : rounding_(rounding) {
  if (rounding == 0) return;
  RandomStream random(Purpose::Probe, 0);
  const Vector probe =
      Vector::NullaryExpr(factor.lower().rows(), [&] { return random.uniform() - 0.5; });
  amplification_ =
      factor.jitter() > 0 ? INFINITY : factor.solve(probe.normalized(), execution).norm();
}

double RoundingEffect::onFittedValues() const {
  return rounding_ * std::sqrt(amplification_);
}

// EᵀZw points in a random direction, and has the length rounding·‖Zw‖, where ‖Zw‖² ≤ wᵀZᵀy.
double RoundingEffect::onWeights(const Matrix& weights, const Matrix& rightSide) const {
  const double size = weights.stableNorm();
  const double stretch =
      size > 0 ? std::sqrt(std::abs((weights / size).cwiseProduct(rightSide / size).sum())) : 1;
  return rounding_ * amplification_ * stretch + onFittedValues();
}

}  // namespace bochner
