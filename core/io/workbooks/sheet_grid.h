#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/io/formats/table_builder.h"
#include "core/io/workbooks/sheet_cell.h"

namespace bochner {

/// The cells of one sheet. Rows and columns are counted from 0.
class SheetGrid {
 public:
  /// The largest sheet that any spreadsheet program has.
  static constexpr Index kMostRows = 16'777'216;
  static constexpr Index kMostColumns = 16'384;

  struct Merge {
    Block rows;
    Block columns;
  };

  explicit SheetGrid(std::string file) : file_(std::move(file)) {}

  /// Adds the same `cells` as each of `rows`. Throws DataError if the rows are out of range, or
  /// would not fit in memory.
  void addRows(Block rows, std::span<const SheetCell> cells, bool hidden);

  void addMerge(const Merge& merge) { merges_.push_back(merge); }
  void hideColumns(Block columns) { hiddenColumns_.push_back(columns); }
  void countFormulaWithoutValue() { ++formulasWithoutValue_; }

  /// Must be called after the last row is added, and before any of the functions below. It puts the
  /// rows in order, joins the parts of a row that came in several pieces, and copies a merged
  /// cell's value to each row that it spans.
  void finish(const Execution& execution);

  /// Only rows with a value are stored: `k` below counts those, and numberOf(k) is the row's number
  /// in the sheet. Empty columns at the left of the sheet are dropped, and `column` below does not
  /// count them.
  Index size() const { return std::ssize(rows_); }
  Index width() const { return std::max<Index>(columns_.size, 0); }
  Index numberOf(Index k) const { return rows_[k].number; }
  void readRow(Index k, std::vector<std::string_view>& fields,
               std::vector<FieldDetail>& details) const;

  /// The text of the merged cell that covers `column` in the sheet's row `number`; empty if none
  /// does.
  std::string_view mergedTextAt(Index number, Index column) const;

  bool hidesRow(Index k) const { return rows_[k].hidden; }
  bool hidesColumn(Index column) const;
  Index formulasWithoutValue() const { return formulasWithoutValue_; }

 private:
  struct Row {
    Index number = 0;
    std::vector<std::int32_t> texts;  ///< Positions in texts_ and stored_.
    bool hidden = false;
  };

  void joinRows();
  Index firstRowFrom(Index number) const;
  std::int32_t cornerOf(const Merge& merge) const;

  std::string file_;
  TextList texts_;
  std::vector<StoredCell> stored_;
  std::vector<Row> rows_;
  std::vector<Merge> merges_;
  std::vector<Block> hiddenColumns_;
  Block columns_{kMostColumns, -kMostColumns};
  Index formulasWithoutValue_ = 0;
  double rowBytes_ = 0;
  double bytesAtLastCheck_ = 32e6;
};

}  // namespace bochner
