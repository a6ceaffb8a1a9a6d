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

  /// Adds `rows.size` rows that are alike. Throws DataError if they are out of place, or would not
  /// fit in memory.
  void addRows(Block rows, std::span<const SheetCell> cells, bool hidden);

  void addMerge(const Merge& merge) { merges_.push_back(merge); }
  void hideColumns(Block columns) { hiddenColumns_.push_back(columns); }
  void countFormulaWithoutValue() { ++formulasWithoutValue_; }

  /// Called after the last row, and before what follows. It puts the rows in order, joins the parts
  /// of a row that came in several, and gives each row that a merged cell spans that cell.
  void finish(const Execution& execution);

  /// Only rows with a value are held. They lack the empty columns at the left of the sheet, and the
  /// columns below are counted without those too.
  Index size() const { return std::ssize(rows_); }
  Index width() const { return std::max<Index>(columns_.size, 0); }
  Index numberOf(Index k) const { return rows_[k].number; }
  void readRow(Index k, std::vector<std::string_view>& fields,
               std::vector<FieldDetail>& details) const;

  /// The text of the merged cell that covers that place, or nothing.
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
