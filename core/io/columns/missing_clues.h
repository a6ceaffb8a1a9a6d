#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// What a table's columns, taken together, show about the cells that stand for a missing value.
class MissingClues {
 public:
  explicit MissingClues(const Table& table);

  /// Updates `known` for the column. An NA among codes such as EU becomes a category instead of a
  /// missing value. If the column is `ofQuantities`, a number such as −9999 becomes a mark for
  /// missing.
  void heed(const ColumnSurvey& column, bool ofQuantities, ColumnMeaning& known) const;

  /// Whether the number is one such as −9999, and lies so far from all the column's other numbers
  /// that it can only stand for a missing one.
  bool standsForMissing(double number, const ColumnSurvey& column) const;

 private:
  bool hasNaAmongNumbers_ = false;
  std::map<double, Index> columnsByLeast_;
};

}  // namespace bochner
