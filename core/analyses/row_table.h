#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// Every row that trains or tests, in the order of its file, with what a model makes of it.
class RowTable {
 public:
  /// These come before the file's own columns.
  enum Field : Index { kLine, kSplit, kActual, kPrediction, kError, kFields };

  /// `data` is the source's data set. Without a fit, there are no predictions.
  RowTable(const Setup& setup, std::shared_ptr<const Dataset> data, const Fit* fit,
           const Execution& execution);

  /// With the given predictions of the first training rows, and of the first test rows.
  RowTable(const Setup& setup, std::shared_ptr<const Dataset> data,
           std::array<Vector, 2> predictions);

  Index rows() const { return std::ssize(rows_); }
  Index width() const { return kFields + std::ssize(columns_); }
  const std::shared_ptr<const PreparedData>& prepared() const { return prepared_; }

  /// A file's column that is named like a field is told apart from it.
  std::string heading(Index column) const;
  Index columnOfInput(Index input) const;
  bool holdsText(Index column) const;

  /// Computed numbers are exact, unless a number of `digits` is given.
  std::string text(Index row, Index column, std::optional<int> digits = {}) const;

  /// The prediction less the actual value or, for classes, 1 if it is wrong and 0 if not. It is NaN
  /// without a prediction.
  double error(Index row) const;

  /// The rows in the order of a column, with its missing cells last. Errors go by their size.
  std::vector<Index> sortedBy(Index column, bool descending) const;

  RowPlace placeOf(Index row) const { return rows_[row]; }
  Index rowAt(RowPlace place) const;

 private:
  /// A column of the training file, and the same of the test file if that has it.
  using ColumnPair = std::array<const Column*, 2>;

  bool inTestFile(Index row) const { return testData_ && rows_[row].test; }
  Index sourceRow(Index row) const;
  /// Null for a field, and for a column that the row's file lacks.
  const Column* columnAt(Index row, Index column) const;
  double number(Index row, Index column) const;

  std::shared_ptr<const PreparedData> prepared_;
  std::shared_ptr<const Dataset> data_;
  std::shared_ptr<const Dataset> testData_;
  std::vector<ColumnPair> columns_;
  std::vector<RowPlace> rows_;
  std::array<Vector, 2> predictions_;  ///< Of the training rows, and of the test rows.
};

}  // namespace bochner
