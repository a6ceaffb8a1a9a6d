#include "core/processes/periodogram.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/linalg/blas.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

constexpr Index kStepsPerCycle = 4;

/// Less their least-squares cubic, by Gram–Schmidt.
Vector detrended(const Vector& places, Vector values) {
  std::vector<Vector> basis;
  for (int power = 0; power <= 3; ++power) {
    Vector next = places.array().pow(power);
    for (const Vector& earlier : basis) next -= earlier.dot(next) * earlier;
    basis.push_back(next.normalized());
    values -= basis.back().dot(values) * basis.back();
  }
  return values;
}

/// |Σ v·exp(2πi·f·t)|² for each frequency f, and each column v of `values`.
Matrix powersAt(const Vector& frequencies, const Vector& times, const Matrix& values,
                const Execution& execution) {
  Matrix powers(frequencies.size(), values.cols());
  execution.quiet().forEachBlock({frequencies.size(), 16}, [&](Block block, int) {
    Matrix waves(times.size(), 2 * block.size);
    for (Index k = 0; k < block.size; ++k) waves.col(k) = frequencies(block.begin + k) * times;
    simd::waves(simd::viewOf(waves.leftCols(block.size)), waves.col(block.size).data(), 1.0);
    Matrix sums(2 * block.size, values.cols());
    blas::multiply(blas::Product::AtB, waves, values, sums);
    rowsOf(powers, block) =
        sums.topRows(block.size).cwiseAbs2() + sums.bottomRows(block.size).cwiseAbs2();
  });
  return powers;
}

struct SpectralPeak {
  double step = 0;  ///< Its frequency, in steps.
  double power = 0;
};

/// Those that noise like their surroundings would hardly give, by rising frequency.
std::vector<SpectralPeak> prominentPeaks(const Vector& power) {
  constexpr Index kFewestCycles = 3;
  const double odds = std::log2(static_cast<double>(power.size())) + 2;
  std::vector<SpectralPeak> peaks;
  for (Index k = kFewestCycles * kStepsPerCycle - 2; k + kStepsPerCycle < power.size(); ++k) {
    if (power(k) < power.segment(k - kStepsPerCycle, 2 * kStepsPerCycle + 1).maxCoeff() ||
        power(k) < 1e-4 * power.maxCoeff())
      continue;
    const Index reach = std::max<Index>(k / 3, 8 * kStepsPerCycle);
    std::vector<double> around(power.begin() + std::max<Index>(k - reach, 0),
                               power.begin() + std::min(k + reach, power.size()));
    const auto middle = around.begin() + std::ssize(around) / 2;
    std::nth_element(around.begin(), middle, around.end());
    if (!(power(k) > odds * *middle)) continue;
    // The top of a parabola through three logarithms.
    const double before = std::log(power(k) / power(k - 1));
    const double after = std::log(power(k) / power(k + 1));
    peaks.push_back(
        {static_cast<double>(k + 1) + (before - after) / (2 * (before + after) + 1e-300),
         power(k)});
  }
  return peaks;
}

std::vector<SpectralPeak> fundamentalsAmong(const std::vector<SpectralPeak>& peaks) {
  constexpr double kMostHarmonics = 6;
  constexpr double kLeastShareOfHarmonic = 0.03;
  std::vector<SpectralPeak> fundamentals;
  for (const SpectralPeak& peak : peaks) {
    const auto lower =
        std::find_if(fundamentals.begin(), fundamentals.end(), [&](const SpectralPeak& other) {
          const double multiple = std::round(peak.step / other.step);
          return multiple <= kMostHarmonics && std::abs(peak.step / multiple - other.step) < 1.5 &&
                 other.power > kLeastShareOfHarmonic * peak.power;
        });
    if (lower == fundamentals.end()) {
      fundamentals.push_back(peak);
    } else {
      lower->power += peak.power;
    }
  }
  std::stable_sort(fundamentals.begin(), fundamentals.end(),
                   [](const SpectralPeak& a, const SpectralPeak& b) { return a.power > b.power; });
  return fundamentals;
}

}  // namespace

Periodogram::Periodogram(const ConstMatrixRef& times, const ConstMatrixRef& targets,
                         const Execution& execution) {
  constexpr Index kFewestRows = 12;
  constexpr Index kMostRows = 4000;
  constexpr double kMostFrequencies = 24'000;
  std::vector<double> distinct(times.col(0).begin(), times.col(0).end());
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const Index rows = std::min(times.rows(), kMostRows);
  const Vector centred = targets.col(0).head(rows).array() - targets.col(0).head(rows).mean();
  if (std::ssize(distinct) < kFewestRows || !(centred.stableNorm() > 0)) return;

  const double span = distinct.back() - distinct.front();
  const Vector places = (times.col(0).head(rows).array() - distinct.front()) / span;
  const double count =
      std::min(kStepsPerCycle * static_cast<double>(distinct.size() - 1) / 2, kMostFrequencies);
  const Vector cycles = Vector::LinSpaced(nearestWhole(count), 1, count) / kStepsPerCycle;
  // A taper keeps the trend from leaking over the peaks.
  const Vector taper = (std::numbers::pi * places.array()).sin().square();
  Matrix values(rows, 2);
  values << taper.cwiseProduct(centred.stableNormalized()),
      taper.cwiseProduct(detrended(places, centred.stableNormalized()));
  const Matrix powers = powersAt(cycles, places, values, execution);
  frequencies_ = cycles / span;
  density_ = 2 * span / taper.squaredNorm() * powers.col(0);
  for (const SpectralPeak& peak : fundamentalsAmong(prominentPeaks(powers.col(1))))
    periods_.push_back(span * kStepsPerCycle / peak.step);
}

}  // namespace bochner
