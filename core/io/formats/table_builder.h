#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/base/execution.h"
#include "core/io/cells/table.h"

namespace bochner {

/// A row's fields, each without the spaces around it.
using Record = std::span<const std::string_view>;

/// What a file holds of one field beyond its trimmed text.
struct FieldDetail {
  Index column = 0;
  std::string_view spelling;
  StoredCell stored{};
};

/// In the order of the columns. Most rows of a text file have none.
using FieldDetails = std::span<const FieldDetail>;

/// Gathers a file's rows, in whatever format, into a Table; and stops at the limits.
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

  /// `fraction` says how much of the file has been given, so that the whole can be judged early.
  void followProgress(std::function<double()> fraction) { fraction_ = std::move(fraction); }

  /// Called once, before any row. Empty and repeated names are made distinct.
  void nameColumns(std::vector<std::string> names);

  /// One cell per column.
  void addRow(Record cells, Index line, FieldDetails details = {});
  /// The rows of a wide table wait, to be added together. This gives every column all its rows.
  void addWaitingRows();

  /// For a label and numbers; columns are added as needed, and the rest are 0.
  void addSparseRow(std::string_view label, std::span<const SparseEntry> entries, Index line);
  /// Names the inputs by their index, leaving out the first unless it is 0.
  void finishSparseRows(Index firstIndex);

  void note(const Message& text) { table_.layout.notes.push_back(table_.name + ": " + text); }

  const ImportOptions& options() const { return options_; }
  const ImportReport* training() const { return training_; }
  /// As far as it has got. Only the first column is sure to have every row.
  Table& table() { return table_; }

  std::shared_ptr<const Table> finish();

 private:
  void countRow(Index cells, Index line);

  Table table_;
  const ImportOptions& options_;
  const ImportReport* training_;
  Execution execution_;
  TextList waiting_;  ///< Some whole rows of a wide table, but for their first cells.
  std::function<double()> fraction_ = [] { return 1.0; };
  Index cellsSinceCheck_ = 0;
};

}  // namespace bochner
