#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

/// Some balls that hold every training row with a margin to spare, so that a row that is outside
/// them all is at least that far from any training row. The margin is the size of the larger balls,
/// or a quarter of the rows' spread if that is more.
struct TrainingRegion {
  Matrix centres;
  Vector radii;  ///< With the margin.

  static TrainingRegion around(const Rows& rows, const Execution& execution);

  Eigen::ArrayX<bool> excludes(const Rows& rows, const Execution& execution) const;
};

}  // namespace bochner
