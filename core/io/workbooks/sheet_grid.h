#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/data/column.h"

namespace bochner {

/// The cells of one sheet, as the texts that a CSV file of it would hold. Rows and columns are
/// counted from 0.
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

  /// Adds `rows.size` rows that are alike, below those so far. Throws DataError if they are out of
  /// place, or would not fit in memory.
  void addRows(Block rows, std::span<const std::string> cells);

  void addMerge(const Merge& merge) { merges_.push_back(merge); }
  void countFormulaWithoutValue() { ++formulasWithoutValue_; }

  /// Gives each row that a merged cell spans its text.
  void fillMergedRows(const Execution& execution);

  /// Only rows with a text are held. They lack the empty columns at the left of the sheet.
  Index size() const { return std::ssize(rows_); }
  Index numberOf(Index k) const { return rows_[k].number; }
  void textsOf(Index k, std::vector<std::string_view>& texts) const;

  /// The text of the merged cell that covers that place, or nothing. `column` is as textsOf() has
  /// it.
  std::string_view mergedTextAt(Index number, Index column) const;

  Index formulasWithoutValue() const { return formulasWithoutValue_; }

 private:
  struct Row {
    Index number = 0;
    std::vector<std::int32_t> texts;  ///< Positions in texts_.
  };

  Index firstRowFrom(Index number) const;
  std::int32_t cornerOf(const Merge& merge) const;

  std::string file_;
  TextList texts_;
  std::vector<Row> rows_;
  std::vector<Merge> merges_;
  Block columns_{kMostColumns, -kMostColumns};
  Index formulasWithoutValue_ = 0;
  double rowBytes_ = 0;
  double bytesAtLastCheck_ = 32e6;
};

/// A percentage as a sheet shows it: 0.395 is "39.5%".
std::string percentText(double fraction);

/// A time of day, or a duration: 0.75 days are "18:00:00".
std::string clockText(double days);

}  // namespace bochner
