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
  PredictionIntervals intervals =
      withSpread(SpreadCurve::fit(Vector::Zero(targets.size()), targets - predicted), true,
                 predicted, targets);
  // Misses that drift together show no tails, so each level reaches at least as far as a normal
  // law.
  for (auto row : intervals.quantiles.rowwise()) {
    const double reach = std::max(row(2), quantile::normal((1 + row(0)) / 2));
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

double PredictionIntervals::widthOver(const PredictionIntervals& other) const {
  const double level = std::min({kUsualLevel, highestLevel(), other.highestLevel()});
  const auto widthOf = [&](const PredictionIntervals& intervals) {
    const RowVector q = intervals.quantilesAt(level);
    return (q(1) - q(0)) * intervals.spread.knots(0, 1);
  };
  return widthOf(*this) / widthOf(other);
}

Matrix PredictionIntervals::around(const Vector& predicted, const Vector& excess,
                                   double level) const {
  const Vector sizes = spread.at(predicted) + growth * excess;
  Matrix ends = sizes.lazyProduct(quantilesAt(level)).colwise() + predicted;
  if (!neverNegative) return ends;
  // An interval always holds its prediction, even one that is negative when no target was.
  return ends.cwiseMax(predicted.cwiseMin(0).replicate(1, 2));
}

}  // namespace bochner
