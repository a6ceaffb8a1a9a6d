#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

/// The region that the training rows occupy, as a union of balls, for flagging rows that are far
/// from it. The balls hold the training rows, except extreme outliers, with a margin to spare. The
/// margin is the size of the larger balls, or a quarter of the rows' spread if that is more.
struct TrainingRegion {
  Matrix centres;
  Vector radii;  ///< Each ball's radius, including the margin.

  static TrainingRegion around(const Rows& rows, const Execution& execution);

  /// For each row, whether it lies outside every ball.
  Eigen::ArrayX<bool> excludes(const Rows& rows, const Execution& execution) const;
};

}  // namespace bochner
