#include "core/data/transform.h"

#include <cmath>
#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {
namespace {

/// A constant input is moved to 0.
Transform fitRange(std::span<const double> values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {.shift = *low, .scale = *high > *low ? *high - *low : 1};
}

Transform fitMoments(std::span<const double> values) {
  const Transform range = fitRange(values);
  // The moments are of the values mapped to [0, 1], whose squares neither overflow nor vanish.
  const Vector unit =
      (Vector::Map(values.data(), std::ssize(values)).array() - range.shift) / range.scale;
  const double mean = unit.mean();
  if (mean == 0) return range;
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
  return {.shift = fitMoments(values).shift};
}

}  // namespace

constinit const Scaling kStandardScaling{"standard", fitMoments};
constinit const Scaling kMinMaxScaling{"minmax", fitRange};
constinit const Scaling kLogScaling{"log", fitLogMoments};
constinit const Scaling kNoScaling{"none", fitMean};

}  // namespace bochner
