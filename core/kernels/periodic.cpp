#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/kernels/kernel.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/row_pairs.h"

namespace bochner {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

constexpr KernelParameter kPeriodParameter{
    .key = KernelTerm::kPeriodKey,
    .label = "Period p",
    .help = "The distance after which the pattern repeats. ℓ does not change it.",
    .standard = 1,
    .allowed = {1e-30, 1e30},
    .usual = {0.05, 20}};

constexpr std::array kWaveParameters{kPeriodParameter};
constexpr std::array kPeriodicParameters{
    kPeriodParameter,
    KernelParameter{.key = KernelTerm::kDecayKey,
                    .label = "Decay d",
                    .help = "The distance over which the repeating pattern may change its shape.",
                    .standard = INFINITY,
                    .allowed = {1e-30, 1e30},
                    .usual = {0.5, 500}}};

/// The cosine of each input's angle, and then its sine.
Matrix onCircles(const ConstMatrixRef& x, double period) {
  Matrix circles(x.rows(), 2 * x.cols());
  for (Index m = 0; m < x.cols(); ++m) {
    circles.col(2 * m) = x.col(m) / period;
    simd::waves(simd::viewOf(circles.middleCols(2 * m, 1)), circles.col(2 * m + 1).data(), 1.0);
  }
  return circles;
}

void gaussianInto(const Rows& x, const Rows& y, double length, MatrixRef out) {
  foldPairs(simd::Fold::SumOfSquares, x, y, 1 / (std::numbers::sqrt2 * length), out);
  simd::negativeExp(simd::viewOf(out));
}

// Two points on the unit circle are 2·|sin(πΔ/p)| apart, so this is a Gaussian of those.
void evaluatePeriodic(ParameterValues values, double length, const Rows& x, const Rows& y,
                      MatrixRef out) {
  const auto embedded = [&](const ConstMatrixRef& rows) {
    Matrix all(rows.rows(), 3 * rows.cols());
    all << onCircles(rows, values[0]), rows * (length / values[1]);
    return all;
  };
  gaussianInto(embedded(x.dense()), embedded(y.dense()), length, out);
}

void evaluateWave(ParameterValues values, double length, const Rows& x, const Rows& y,
                  MatrixRef out) {
  gaussianInto(x, y, length, out);
  const Matrix a = onCircles(x.dense(), values[0]);
  const Matrix b = onCircles(y.dense(), values[0]);
  for (Index j = 0; j < y.rows(); ++j) {
    for (Index m = 0; m < a.cols(); m += 2)
      out.col(j).array() *= (b(j, m) * a.col(m) + b(j, m + 1) * a.col(m + 1)).array();
  }
}

/// P(|j|) for the harmonic j, where P(j) = exp(−z)·Iⱼ(z). The ratios Iⱼ/Iⱼ₋₁ are stable downwards.
std::vector<double> harmonicShares(double z) {
  std::vector<double> shares(static_cast<std::size_t>(14 + 10 * std::sqrt(z)));
  double ratio = 0;
  for (std::size_t j = shares.size() - 1; j > 0; --j)
    shares[j] = ratio = 1 / (2 * static_cast<double>(j) / z + ratio);
  shares[0] = 2;
  std::partial_sum(shares.begin(), shares.end(), shares.begin(), std::multiplies());
  shares[0] = 1;
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

double normalOfShare(double share) {
  return quantile::normal(std::clamp(share, 1e-16, 1 - 1e-16));
}

// One uniform number gives the sign, then the harmonic, and with what is left of it the decay's
// shift.
void periodicFrequency(ParameterValues values, double length, std::span<const double> perInput,
                       std::span<double> omega) {
  // Below this ℓ, the harmonics' law is a rounded normal one to within ℓ²/24.
  constexpr double kNarrowest = 3e-3;
  const std::vector<double> shares =
      length < kNarrowest ? std::vector<double>() : harmonicShares(1 / (length * length));
  std::transform(perInput.begin(), perInput.end(), omega.begin(), [&](double u) {
    double rest = std::abs(2 * u - 1);
    double harmonic = 0;
    if (shares.empty()) {
      const double exact = std::abs(quantile::normal(u)) / length;
      harmonic = std::round(exact);
      rest = exact - harmonic + 0.5;
    } else {
      std::size_t j = 0;
      while (j + 1 < shares.size() && rest >= shares[j] && shares[j + 1] > 0) rest -= shares[j++];
      harmonic = static_cast<double>(j);
      rest /= shares[j];
    }
    return (u < 0.5 ? -1 : 1) *
           (kFullTurn * harmonic / values[0] + normalOfShare(rest) / values[1]);
  });
}

std::vector<Bump> periodicBumps(ParameterValues values, double length) {
  constexpr std::size_t kMostHarmonics = 60;
  const std::vector<double> shares = harmonicShares(std::min(1 / (length * length), 1e6));
  std::vector<Bump> bumps;
  for (std::size_t j = 0; j < shares.size() && j <= kMostHarmonics && shares[j] > 1e-12; ++j)
    bumps.push_back({static_cast<double>(j) / values[0], Bump::widthOf(values[1]), shares[j]});
  return bumps;
}

std::vector<Bump> waveBumps(ParameterValues values, double length) {
  return {{1 / values[0], Bump::widthOf(length)}};
}

void waveFrequency(ParameterValues values, double length, std::span<const double> perInput,
                   std::span<double> omega) {
  std::transform(perInput.begin(), perInput.end(), omega.begin(), [&](double u) {
    return (u < 0.5 ? -1 : 1) *
           (kFullTurn / values[0] + normalOfShare(std::abs(2 * u - 1)) / length);
  });
}

}  // namespace

constinit const KernelShape kPeriodic{
    .id = "periodic",
    .name = "Periodic",
    .formula = "∏ exp(−2 sin<sup>2</sup>(πΔ<sub><i>m</i></sub>/<i>p</i>)/ℓ<sup>2</sup>)",
    .parameters = kPeriodicParameters,
    .direct = {evaluatePeriodic, periodicFrequency, periodicBumps},
    .separable = true,
    .lengthHasUnits = false,
};

/// One bump in the spectrum, at 2π/p and of width 1/ℓ.
constinit const KernelShape kWave{
    .id = "wave",
    .name = "Wave",
    .formula = "Gaussian × ∏ cos(2πΔ<sub><i>m</i></sub>/<i>p</i>)",
    .parameters = kWaveParameters,
    .direct = {evaluateWave, waveFrequency, waveBumps},
    .separable = true,
};

}  // namespace bochner
