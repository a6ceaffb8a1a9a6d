#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/base/execution.h"
#include "core/io/cells/table.h"

namespace bochner {

/// A row's fields, each without the spaces around it.
using Record = std::span<const std::string_view>;

/// What a file holds of one field besides its trimmed text: its exact spelling, and any stored type
/// and value.
struct FieldDetail {
  Index column = 0;
  std::string_view spelling;
  StoredCell stored{};
};

/// A row's details, in the order of the columns. Most rows of a text file have none.
using FieldDetails = std::span<const FieldDetail>;

/// Gathers a file's rows, in whatever format, into a Table. It throws DataError if the file would
/// exceed the limits on its size or on memory.
class TableBuilder {
 public:
  struct SparseEntry {
    Index column = 0;
    double value = 0;
  };

  /// For a test file, or one to predict, `training` says how the training file was read.
  TableBuilder(std::string name, const ImportOptions& options, const ImportReport* training,
               const Execution& execution)
      : table_{std::move(name)},
        options_(options),
        training_(training),
        execution_(execution.quiet()) {}

  /// `fraction` returns the share of the file that has been read, so that a file that will be too
  /// large can be refused early.
  void followProgress(std::function<double()> fraction) { fraction_ = std::move(fraction); }

  /// Called once, before any row. Empty and repeated names are made distinct.
  void nameColumns(std::vector<std::string> names);

  /// Adds a row, which must have one cell per column.
  void addRow(Record cells, Index line, FieldDetails details = {});
  /// addRow() buffers the rows of a wide table, to add them together. This flushes that buffer, so
  /// that every column has all its rows.
  void addWaitingRows();

  /// Adds a LIBSVM row: a label, and numbers for some columns. Columns are added as needed, and the
  /// other cells are 0.
  void addSparseRow(std::string_view label, std::span<const SparseEntry> entries, Index line);
  /// Ends a LIBSVM file, whose indices start at `firstIndex`, 0 or 1. Each input is named by its
  /// index, and the column of index 0 is dropped if they start at 1. If the indices run very high
  /// and most are never used, those get no column.
  void finishSparseRows(Index firstIndex);

  /// The table was saved with this many columns, and so must get them all again.
  void expectWidth(Index width) { expectedWidth_ = width; }

  void note(const Message& text) { table_.layout.notes.push_back(table_.name + ": " + text); }

  const ImportOptions& options() const { return options_; }
  const ImportReport* training() const { return training_; }
  /// The table so far. Until addWaitingRows(), only its first column is sure to have every row.
  Table& table() { return table_; }

  std::shared_ptr<const Table> finish();

 private:
  void countRow(Index cells, Index line);

  Table table_;
  const ImportOptions& options_;
  const ImportReport* training_;
  Execution execution_;
  TextList waiting_;  ///< The buffered rows of a wide table, without their first cells.
  std::function<double()> fraction_ = [] { return 1.0; };
  Index cellsSinceCheck_ = 0;
  Index expectedWidth_ = 0;
};

}  // namespace bochner
