#pragma once

#include <span>

#include "core/data/dataset.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The least and greatest training value of each input column, as the file gave them. A scaling or
/// a small input scale can hide from a model how far beyond those a row is, but not from this.
struct InputRanges {
  /// A row may be beyond a column's range by this share of the range before it counts as far.
  static constexpr double kMargin = 0.25;

  /// Columns of categories and sparse columns get an empty range, which no row is beyond.
  static InputRanges of(const Dataset& data, std::span<const Index> trainingRows);

  /// For each row, how far it is past the margin in its farthest column, as a share of that
  /// column's range. It is 0 for a row that is not far.
  Vector excess(const Dataset& data, std::span<const Index> rows) const;

  Matrix ends;  ///< A row (low, high) for each input column.
};

}  // namespace bochner
