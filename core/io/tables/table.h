#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/tables/line_reader.h"
#include "core/io/tables/raw_column.h"

namespace bochner {

using Record = std::span<const std::string_view>;

/// Gathers a file's rows, in whatever format, into columns; and stops at the limits.
/// Rows without a target are counted and dropped.
class Table {
 public:
  struct SparseEntry {
    Index column = 0;
    double value = 0;
  };

  /// For a test file, `training` says how the training file was read, and so which is the target.
  Table(const LineReader& lines, const ImportOptions& options, const ImportReport* training,
        ImportReport& report);

  /// Called once, before any row. Empty and repeated names are made distinct.
  /// Throws SettingsError if the options name a target that is not there.
  void nameColumns(std::vector<std::string> names, Index defaultTarget);

  /// One cell per column.
  void addRow(Record cells);

  /// For the target column and numbers; columns are added as needed, and the rest are 0.
  void addSparseRow(std::string_view target, std::span<const SparseEntry> entries);
  /// Names the inputs by their index, leaving out the first unless it is 0.
  void finishSparseRows(Index firstIndex);

  void note(const Message& text) { notes_.push_back(lines_.name() + ": " + text); }

  /// By name, or else by number from 1.
  std::optional<Index> findColumn(const std::string& wanted) const;

  /// For a test file: whether its columns are matched by name. If by position, throws DataError
  /// unless both files have as many.
  bool linesUpByName() const;

  /// Throws SettingsError for a column that is not there, listing those that are.
  Index requireColumn(const std::string& wanted) const;

  const LineReader& lines() const { return lines_; }
  const ImportOptions& options() const { return options_; }
  ImportReport& report() { return report_; }
  /// Null unless this is a test file.
  const ImportReport* training() const { return training_; }
  Index width() const { return std::ssize(columns_); }
  Index rows() const { return rows_; }
  Index rowsWithoutTarget() const { return report_.rowsWithoutTarget; }
  RawColumn& column(Index j) { return columns_[j]; }
  const std::string& name(Index j) const { return report_.columns[j].name; }
  bool wasNamed(Index j) const { return j >= std::ssize(unnamed_) || !unnamed_[j]; }
  std::optional<Index> target() const { return target_; }
  const std::vector<Message>& notes() const { return notes_; }

 private:
  void chooseTarget(Index defaultTarget);
  void countRow(Index newWidth);

  const LineReader& lines_;
  const ImportOptions& options_;
  const ImportReport* training_;
  ImportReport& report_;
  std::vector<RawColumn> columns_;
  std::vector<bool> unnamed_;
  std::optional<Index> target_;
  Index rows_ = 0;
  double cellsAtLastCheck_ = 0;
  std::vector<Message> notes_;
};

/// The formats. Each reads all of `lines` into `table`, and throws DataError with a line number.
void readDelimited(LineReader& lines, Table& table);
void readLibsvm(LineReader& lines, Table& table);
void readArff(LineReader& lines, Table& table);

Format findFormat(const std::vector<std::string_view>& head, const ImportOptions& options);

/// In the format that the table's report names.
void readTable(LineReader& lines, Table& table);

bool looksLikeLibsvm(const std::vector<std::string_view>& head);
bool looksLikeArff(const std::vector<std::string_view>& head);

}  // namespace bochner
