#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// Each point of a curve against D is measured with this many consecutive seeds, starting at the
/// settings' own.
constexpr int kSeedsPerPoint = 5;

/// A quantity at one value of a setting, which is usually D.
struct CurvePoint {
  double setting = 0;
  double mean = 0;    ///< The mean over the seeds or, for kernel error, the root mean square.
  Interval spread{};  ///< The least and greatest values over the seeds.
  std::optional<double> expected{};  ///< What theory predicts, if that is known.
};

using Curve = std::vector<CurvePoint>;

}  // namespace bochner
