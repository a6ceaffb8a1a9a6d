#include "core/model/prediction_intervals.h"

#include <algorithm>

#include "core/base/errors.h"
#include "core/base/quantiles.h"
#include "core/base/text.h"

namespace bochner {
namespace {

PredictionIntervals withSpread(SpreadCurve spread, bool symmetric, const Vector& predicted,
                               const Vector& targets) {
  constexpr Index kMostLevels = 2000;
  const Index rows = targets.size();
  PredictionIntervals intervals{std::move(spread)};
  Vector ratios = (targets - predicted).cwiseQuotient(intervals.spread.at(predicted));
  if (symmetric) ratios = ratios.cwiseAbs();
  std::sort(ratios.begin(), ratios.end());

  // A new row's ratio is as likely to fall in any of the n + 1 gaps that the sorted ones leave.
  const Index most = symmetric ? rows : rows / 2;
  const Index stride = most / kMostLevels + 1;
  intervals.quantiles.resize((most - 1) / stride + 1, 3);
  for (Index k = 0, outside = 1; outside <= most; ++k, outside += stride) {
    const double upper = std::max(ratios(rows - outside), 0.0);
    intervals.quantiles.row(intervals.quantiles.rows() - 1 - k)
        << 1 - static_cast<double>(symmetric ? outside : 2 * outside) /
                   static_cast<double>(rows + 1),
        symmetric ? -upper : std::min(ratios(outside - 1), 0.0), upper;
  }
  // A straight trend moves by about 3.5 of its standard deviations over the range of its input. A
  // model that stays flat beyond the range misses by that much, and q is over 1 at the usual level.
  intervals.growth = 3 * (targets.array() - targets.mean()).matrix().stableNorm() / std::sqrt(rows);
  intervals.neverNegative = targets.minCoeff() >= 0;
  return intervals;
}

}  // namespace

PredictionIntervals PredictionIntervals::fit(const Vector& predicted, const Vector& targets) {
  constexpr Index kFewestRowsToShowSkew = 200;
  return withSpread(SpreadCurve::fit(predicted, targets - predicted),
                    targets.size() < kFewestRowsToShowSkew, predicted, targets);
}

PredictionIntervals PredictionIntervals::fitToForecast(const Vector& predicted,
                                                       const Vector& targets) {
  constexpr Index kStretches = 5;
  const Vector misses = targets - predicted;
  const Index rows = misses.size();
  PredictionIntervals intervals =
      withSpread(SpreadCurve::fit(Vector::Zero(rows), misses), true, predicted, targets);

  // Drift is the share of the squared misses that is due to the means of five stretches. It moves
  // so slowly that it is worth about two independent observations, however many rows there are.
  const Vector unit = misses.stableNormalized();
  const Partition stretches{rows, (rows + kStretches - 1) / kStretches};
  double drift = 0;
  for (Index s = 0; s < stretches.count(); ++s)
    drift += std::pow(rowsOf(unit, stretches[s]).sum(), 2) / static_cast<double>(stretches[s].size);
  const double observations =
      1 / (drift * drift / 2 + std::pow(1 - drift, 2) / static_cast<double>(rows));
  // Each level then reaches farther by the ratio of Student's quantile to the normal one.
  for (auto row : intervals.quantiles.rowwise()) {
    const double below = (1 + row(0)) / 2;
    const double reach = row(2) * quantile::student(observations, below) / quantile::normal(below);
    row.tail(2) << -reach, reach;
  }
  return intervals;
}

RowVector PredictionIntervals::quantilesAt(double level) const {
  if (!reaches(level))
    throw SettingsError("interval is " + formatExact(level) +
                        ", but the model had too few rows for a level over " +
                        formatFixed(std::floor(1000 * highestLevel()) / 1000, 3) + ".");
  Index k = 0;
  while (quantiles(k, 0) + 1e-9 < level) ++k;
  return quantiles.row(k).tail(2);
}

Matrix PredictionIntervals::around(const Vector& predicted, const Vector& excess,
                                   double level) const {
  const Vector sizes = spread.at(predicted) + growth * excess;
  const Matrix ends = sizes.lazyProduct(quantilesAt(level)).colwise() + predicted;
  if (!neverNegative) return ends;
  // An interval always holds its prediction, even one that is negative when no target was.
  return ends.cwiseMax(predicted.cwiseMin(0).replicate(1, 2));
}

}  // namespace bochner
