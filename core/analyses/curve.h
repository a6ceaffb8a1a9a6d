#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// A point of a curve against D is measured with this many seeds, from the settings' own upward.
constexpr int kSeedsPerPoint = 5;

/// A quantity at one D.
struct CurvePoint {
  Index draws = 0;
  double mean = 0;  ///< For kernel error, this is the root mean square.
  Interval spread{};
  std::optional<double> expected{};
};

using Curve = std::vector<CurvePoint>;

}  // namespace bochner
