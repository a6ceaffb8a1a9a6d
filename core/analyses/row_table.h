#pragma once

#include "core/analyses/fits.h"

namespace bochner {

/// A table of every training and test row, in the order of its file, with a model's predictions.
class RowTable {
 public:
  /// The table's first columns, which come before the file's own. kFields is their number.
  enum Field : Index { kLine, kSplit, kActual, kPrediction, kError, kFields };

  /// Predicts every row with `fit` or, if that is null, has no predictions. `data` must be the data
  /// set of `setup.source`.
  RowTable(const Setup& setup, std::shared_ptr<const Dataset> data, const Fit* fit,
           const Execution& execution);

  /// Uses the given predictions: one vector for the training rows, and one for the test rows. Rows
  /// past the end of their vector have no prediction.
  RowTable(const Setup& setup, std::shared_ptr<const Dataset> data,
           std::array<Vector, 2> predictions);

  Index rows() const { return std::ssize(rows_); }
  Index width() const { return kFields + std::ssize(columns_); }
  const std::shared_ptr<const PreparedData>& prepared() const { return prepared_; }

  /// A column's heading. " (file)" is added to the name of a file's column that would be mistaken
  /// for a Field.
  std::string heading(Index column) const;
  Index columnOfInput(Index input) const;
  bool holdsText(Index column) const;

  /// A cell as text. Predictions and errors are rounded to `digits` significant digits if that is
  /// given, and are otherwise exact.
  std::string text(Index row, Index column, std::optional<int> digits = {}) const;

  /// The prediction less the actual value or, for classes, 1 if it is wrong and 0 if not. It is NaN
  /// without a prediction.
  double error(Index row) const;

  /// The row numbers sorted by a column, with its missing cells last. Errors are sorted by their
  /// absolute value.
  std::vector<Index> sortedBy(Index column, bool descending) const;

  RowPlace placeOf(Index row) const { return rows_[row]; }
  Index rowAt(RowPlace place) const;

 private:
  /// A column of the training file, and the matching column of the test file or null.
  using ColumnPair = std::array<const Column*, 2>;

  bool inTestFile(Index row) const { return testData_ && rows_[row].test; }
  Index sourceRow(Index row) const;
  /// The file's column that holds a cell. It is null for a Field, and for a column that the row's
  /// file lacks.
  const Column* columnAt(Index row, Index column) const;
  double number(Index row, Index column) const;

  std::shared_ptr<const PreparedData> prepared_;
  std::shared_ptr<const Dataset> data_;
  std::shared_ptr<const Dataset> testData_;
  std::vector<ColumnPair> columns_;
  std::vector<RowPlace> rows_;
  /// The predictions of the training rows, and those of the test rows.
  std::array<Vector, 2> predictions_;
};

}  // namespace bochner
