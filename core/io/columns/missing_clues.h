#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// What a table's columns, taken together, show about the cells that stand for a missing value.
class MissingClues {
 public:
  explicit MissingClues(const Table& table);

  /// Adds to `known` an NA among codes such as EU as a category, and, if the column is of
  /// quantities, a number such as −9999 as missing.
  void heed(const ColumnSurvey& column, bool ofQuantities, ColumnMeaning& known) const;

  /// Whether the number is one such as −9999, and lies so far from all the column's other numbers
  /// that it can only stand for a missing one.
  bool standsForMissing(double number, const ColumnSurvey& column) const;

 private:
  bool hasNaAmongNumbers_ = false;
  std::map<double, Index> columnsByLeast_;
};

}  // namespace bochner
