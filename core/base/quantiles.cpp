#include "core/base/quantiles.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <boost/math/distributions/cauchy.hpp>
#include <boost/math/distributions/gamma.hpp>
#include <boost/math/distributions/laplace.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace bochner::quantile {
namespace {

namespace math = boost::math;

// Boost would otherwise work in long double, several times slower.
using InDouble = math::policies::policy<math::policies::promote_double<false>>;

/// A quantile as polynomial pieces, which agree with it to rounding and are over twice as quick.
/// Wide data needs that: the `sparse` benchmark draws fifty million numbers, which is most of its
/// fit. A piece is found by the first bits of min(u, 1 − u), so pieces are finer towards the tails.
class Piecewise {
 public:
  explicit Piecewise(double (*exact)(double)) : exact_(exact) {
    for (std::size_t k = 0; k < pieces_.size(); ++k) pieces_[k] = fitted(k / 2, k % 2 == 1);
  }

  double operator()(double u) const {
    const double tail = std::min(u, 1 - u);
    const std::uint64_t place = (std::bit_cast<std::uint64_t>(tail) >> kLowBits) - kFirstPlace;
    if (place >= kPlaces) return exact_(u);
    const Piece& piece = pieces_[2 * static_cast<std::size_t>(place) + (u > 0.5 ? 1 : 0)];
    const double t = tail - startOf(place);
    double sum = 0;
    for (std::size_t power = kTerms; power-- > 0;) sum = sum * t + piece[power];
    return sum;
  }

 private:
  static constexpr std::size_t kTerms = 9;
  static constexpr int kLowBits = 48;  // Sixteen pieces to each power of two.
  static constexpr std::uint64_t kFirstPlace = std::bit_cast<std::uint64_t>(0x1p-9) >> kLowBits;
  static constexpr std::uint64_t kPlaces =
      (std::bit_cast<std::uint64_t>(0.5) >> kLowBits) - kFirstPlace;
  using Piece = std::array<double, kTerms>;

  static double startOf(std::uint64_t place) {
    return std::bit_cast<double>((kFirstPlace + place) << kLowBits);
  }

  /// Newton's polynomial through Chebyshev's points, multiplied out.
  Piece fitted(std::uint64_t place, bool upper) const {
    const double start = startOf(place);
    Piece nodes{};
    Piece differences{};
    for (std::size_t k = 0; k < kTerms; ++k) {
      const double share =
          0.5 - 0.5 * std::cos(std::numbers::pi * (static_cast<double>(k) + 0.5) / kTerms);
      const double mirrored = 1 - std::lerp(start, startOf(place + 1), share);
      nodes[k] = (1 - mirrored) - start;
      differences[k] = exact_(upper ? mirrored : 1 - mirrored);
    }
    for (std::size_t order = 1; order < kTerms; ++order) {
      for (std::size_t k = kTerms - 1; k >= order; --k)
        differences[k] = (differences[k] - differences[k - 1]) / (nodes[k] - nodes[k - order]);
    }
    for (std::size_t k = kTerms - 1; k-- > 0;) {
      for (std::size_t power = k; power + 1 < kTerms; ++power)
        differences[power] -= nodes[k] * differences[power + 1];
    }
    return differences;
  }

  double (*exact_)(double);
  std::array<Piece, 2 * kPlaces> pieces_{};
};

template <template <class, class> class Law>
double ofStandard(double u) {
  static const Piecewise pieces(
      [](double p) { return math::quantile(Law<double, InDouble>(), p); });
  return pieces(u);
}

}  // namespace

double normal(double u) {
  return ofStandard<math::normal_distribution>(u);
}

double cauchy(double u) {
  return ofStandard<math::cauchy_distribution>(u);
}

double laplace(double u) {
  return ofStandard<math::laplace_distribution>(u);
}

double gammaOfTwo(double u) {
  static const Piecewise pieces([](double p) { return gamma(2, p); });
  return pieces(u);
}

double student(double degreesOfFreedom, double u) {
  return math::quantile(math::students_t_distribution<double, InDouble>(degreesOfFreedom), u);
}

double gamma(double shape, double u) {
  return math::quantile(math::gamma_distribution<double, InDouble>(shape), u);
}

}  // namespace bochner::quantile
