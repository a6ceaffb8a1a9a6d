#include "core/data/transform.h"

#include <cmath>
#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {
namespace {

/// Whether the values differ by no more than some dozens of roundings, as 0.3 and 0.1 + 0.2 do.
bool isConstant(std::span<const double> values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return *high - *low <= 1e-14 * std::abs(*low);
}

/// A constant input is moved to 0, and its rounding is not scaled up.
Transform fitRange(std::span<const double> values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  if (*high == *low) return {.shift = *low};
  return {.shift = *low,
          .scale = isConstant(values) ? std::max(1.0, std::abs(*low)) : *high - *low};
}

Transform fitMoments(std::span<const double> values) {
  const Transform range = fitRange(values);
  if (isConstant(values)) return range;
  // The moments are of the values mapped to [0, 1], whose squares neither overflow nor vanish.
  const Vector unit =
      (Vector::Map(values.data(), std::ssize(values)).array() - range.shift) / range.scale;
  const double mean = unit.mean();

  return {.shift = range.shift + range.scale * mean,
          .scale = range.scale * std::sqrt((unit.array() - mean).square().mean())};
}

Transform fitLogMoments(std::span<const double> values) {
  std::vector<double> warped(values.size());
  std::transform(values.begin(), values.end(), warped.begin(),
                 [](double v) { return std::asinh(v); });
  Transform fitted = fitMoments(warped);
  fitted.warp = Transform::Warp::Asinh;
  return fitted;
}

Transform fitMean(std::span<const double> values) {
  const Transform moments = fitMoments(values);
  return isConstant(values) ? moments : Transform{.shift = moments.shift};
}

}  // namespace

constinit const Scaling kStandardScaling{"standard", fitMoments};
constinit const Scaling kMinMaxScaling{"minmax", fitRange};
constinit const Scaling kLogScaling{"log", fitLogMoments};
constinit const Scaling kNoScaling{"none", fitMean};

}  // namespace bochner
