#pragma once

#include "core/training/setup.h"

namespace bochner {

/// The values of one input column of the file, in the file's own units, for the first `mostRows`
/// training rows or test rows.
struct ColumnSample {
  ColumnSample(const Setup& setup, Index column, bool test, Index mostRows,
               const Execution& execution);

  bool categorical() const { return !categories.empty(); }
  /// The values that are not missing, in ascending order.
  std::vector<double> sorted() const;
  /// The positions in `categories` of the `most` commonest categories, in ascending order of
  /// position.
  std::vector<double> commonest(std::size_t most) const;

  std::string name;
  bool dates = false;
  std::vector<std::string> categories;  ///< A name for each one-hot input; empty for numbers.
  /// Numbers, or positions of categories. NaN is a missing number, or a category that training
  /// lacks.
  Vector values;
};

}  // namespace bochner
