#pragma once

#include "core/training/setup.h"

namespace bochner {

/// One of a model's input columns for the first of some prepared rows, in the file's own units.
struct ColumnSample {
  ColumnSample(const Setup& setup, Index column, bool test, Index mostRows,
               const Execution& execution);

  bool categorical() const { return !categories.empty(); }
  /// The values that are not missing, in order.
  std::vector<double> sorted() const;
  /// The positions of the commonest categories that occur, in their own order.
  std::vector<double> commonest(std::size_t most) const;

  std::string name;
  bool dates = false;
  std::vector<std::string> categories;  ///< One for each of its inputs.
  /// Numbers, or positions of categories. NaN is a missing number, or a category that training
  /// lacks.
  Vector values;
};

}  // namespace bochner
