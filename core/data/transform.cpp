#include "core/data/transform.h"

#include <cmath>
#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {
namespace {

Interval rangeOf(TrainingValues values) {
  Interval range;
  if (values.zeros > 0) range.include(0);
  for (const double value : values.listed) range.include(value);
  return range;
}

/// Whether the values differ by no more than some dozens of roundings, as 0.3 and 0.1 + 0.2 do.
bool isConstant(TrainingValues values) {
  const auto [low, high] = rangeOf(values);
  return high - low <= 1e-14 * std::abs(low);
}

/// A constant input is moved to 0, and its rounding is not scaled up.
Transform fitRange(TrainingValues values) {
  const auto [low, high] = rangeOf(values);
  if (high == low) return {.shift = low};
  return {.shift = low, .scale = isConstant(values) ? std::max(1.0, std::abs(low)) : high - low};
}

Transform fitMoments(TrainingValues values) {
  Transform range = fitRange(values);
  if (isConstant(values)) return range;
  // The moments are of the values mapped to [0, 1], whose squares neither overflow nor vanish.
  const Eigen::ArrayXd unit =
      (Eigen::ArrayXd::Map(values.listed.data(), std::ssize(values.listed)) - range.shift) /
      range.scale;
  const double zero = values.zeros > 0 ? -range.shift / range.scale : 0;
  const auto zeros = static_cast<double>(values.zeros);
  const double count = static_cast<double>(unit.size()) + zeros;
  const double mean = (unit.sum() + zeros * zero) / count;
  const double squares = (unit - mean).square().sum() + zeros * (zero - mean) * (zero - mean);
  return {.shift = range.shift + range.scale * mean,
          .scale = range.scale * std::sqrt(squares / count)};
}

/// Gives a warp the shift and scale that standardise it.
Transform standardised(Transform transform, TrainingValues values) {
  // The zeros stay zeros if their warped value is taken from all.
  const double zero = values.zeros > 0 ? transform.warped(0) : 0;
  std::vector<double> warped(values.listed.size());
  std::transform(values.listed.begin(), values.listed.end(), warped.begin(),
                 [&](double value) { return transform.warped(value) - zero; });
  const Transform moments = fitMoments({warped, values.zeros});
  transform.shift = moments.shift + zero;
  transform.scale = moments.scale;
  return transform;
}

Transform fitLogMoments(TrainingValues values) {
  return standardised({.warp = Transform::Warp::Asinh}, values);
}

/// A rank is a share of the rows, and tied values take the middle of theirs.
Transform fitRanks(TrainingValues values) {
  constexpr Index kMostKnots = 1000;
  if (isConstant(values)) return fitRange(values);
  std::vector<double> sorted(values.listed.begin(), values.listed.end());
  std::sort(sorted.begin(), sorted.end());
  sorted.insert(std::lower_bound(sorted.begin(), sorted.end(), 0.0), values.zeros, 0.0);
  const Index count = std::ssize(sorted);
  const Index steps = std::min(count, kMostKnots) - 1;
  std::vector<Point> knots;
  for (Index k = 0; k <= steps; ++k) {
    const double value = sorted[startOfPart(count - 1, k, steps)];
    if (!knots.empty() && knots.back().x == value) continue;
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    const Index twiceMiddle = (first - sorted.begin()) + (last - sorted.begin());
    knots.push_back({value, static_cast<double>(twiceMiddle) / static_cast<double>(2 * count)});
  }
  return standardised(Transform::throughKnots(std::move(knots)), values);
}

double interpolate(std::span<const Point> knots, double Point::*from, double Point::*to,
                   double value) {
  const auto above = std::partition_point(knots.begin() + 1, knots.end() - 1,
                                          [&](const Point& knot) { return knot.*from <= value; });
  const Point& low = *(above - 1);
  const Point& high = *above;
  return Interval{low.*to, high.*to}.at(
      std::clamp(Interval{low.*from, high.*from}.fractionOf(value), 0.0, 1.0));
}

Transform fitMean(TrainingValues values) {
  const Transform moments = fitMoments(values);
  return isConstant(values) ? moments : Transform{.shift = moments.shift};
}

}  // namespace

// A trace of slope outside the knots lets a map put a test point where it belongs.
Transform Transform::throughKnots(std::vector<Point> knots) {
  constexpr double kTrace = 1e-7;
  const double reach = 1000 * (knots.back().x - knots.front().x);
  knots.insert(knots.begin(), {knots.front().x - reach, knots.front().y - kTrace});
  knots.push_back({knots.back().x + reach, knots.back().y + kTrace});
  return {.warp = Warp::Knots, .knots = std::move(knots)};
}

double Transform::warped(double value) const {
  if (warp == Warp::Knots) return interpolate(knots, &Point::x, &Point::y, value);
  return warp == Warp::Asinh ? std::asinh(value) : value;
}

double Transform::unscaled(double scaledValue) const {
  const double value = scaledValue * scale + shift;
  if (warp == Warp::Knots) return interpolate(knots, &Point::y, &Point::x, value);
  return warp == Warp::Asinh ? std::sinh(value) : value;
}

constinit const Scaling kRankScaling{"rank", fitRanks};
constinit const Scaling kStandardScaling{"standard", fitMoments};
constinit const Scaling kLearnedScaling{"learned", fitMoments};
constinit const Scaling kMinMaxScaling{"minmax", fitRange};
constinit const Scaling kLogScaling{"log", fitLogMoments};
constinit const Scaling kNoScaling{"none", fitMean};
constinit const Scaling kUncentred{"none", [](TrainingValues) { return Transform(); }};

}  // namespace bochner
