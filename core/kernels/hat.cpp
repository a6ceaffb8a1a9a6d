#include <cmath>
#include <complex>
#include <numbers>

#include <boost/math/tools/toms748_solve.hpp>

#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

constexpr double kPi = std::numbers::pi;

/// P(T > t) for t ≥ 0, where T has the hat's spectral density (1 − cos t)/πt².
double upperTail(double t) {
  if (t < 12) {
    // The density's Taylor series, integrated from 0: Σ ±t²ᵏ⁺¹/(2k + 1)(2k + 2)!.
    double sum = 0;
    double term = t / 2;
    for (int k = 0; std::abs(term) > 1e-17; ++k) {
      sum += term / (2 * k + 1);
      term *= -t * t / ((2 * k + 3) * (2 * k + 4));
    }
    return 0.5 - sum / kPi;
  }
  // (π/2 − Si t + (1 − cos t)/t)/π, where π/2 − Si t = −Im E₁(it), a continued fraction.
  constexpr int kDepth = 20;
  std::complex<double> denominator(2 * kDepth + 1, t);
  for (int k = kDepth; k > 0; --k) {
    denominator = std::complex<double>(2 * k - 1, t) - static_cast<double>(k * k) / denominator;
  }
  return (-(std::polar(1.0, -t) / denominator).imag() + (1 - std::cos(t)) / t) / kPi;
}

double frequencyQuantile(double u) {
  const double tail = std::min(u, 1 - u);
  // The tail is (1 + sin(t)/t + …)/πt, so the root lies near 1/(π·tail).
  const double guess = 1 / (kPi * tail);
  const double reach = 2 + 1e-9 * guess;
  std::uintmax_t steps = 100;
  const auto [low, high] = boost::math::tools::toms748_solve(
      [tail](double t) { return upperTail(t) - tail; }, std::max(0.0, guess - reach), guess + reach,
      boost::math::tools::eps_tolerance<double>(36), steps);
  return std::copysign((low + high) / 2, u - 0.5);
}

}  // namespace

constinit const KernelShape kHat{
    .id = "hat",
    .name = "Hat (triangular)",
    .formula = "∏ max(0, 1 − |Δ<sub><i>m</i></sub>|/ℓ)",
    .recipe = [](ParameterValues) { return Recipe{simd::Fold::ProductOfHats}; },
    .separable = true,
    .frequency = independentFrequency<frequencyQuantile>,
    .pitch = [](ParameterValues, double) { return 1.0; },
};

}  // namespace bochner
