#pragma once

#include <map>

#include "core/base/execution.h"
#include "core/io/cells/table.h"

namespace bochner {

/// The context in which a table's columns are interpreted: the rows that are used, the marks that
/// mean missing throughout the table, and a cache of what each different text spells.
class Reading {
 public:
  Reading(const Table& of, const ImportOptions& given, MissingMarks missing,
          const Execution& within)
      : table(of), options(given), marks(std::move(missing)), execution(within) {}

  Index size() const { return chosenRows ? std::ssize(*chosenRows) : table.rows(); }
  /// The table's row that is the k-th of those read.
  Index rowAt(Index k) const { return chosenRows ? (*chosenRows)[k] : k; }

  /// The Cell that each of the column's different texts spells, by code. They are computed once for
  /// each column.
  const std::vector<Cell>& cellsOf(Index column) const;

  /// Leaves out the rows in which that column is missing.
  void keepRowsWithValues(Index column, const ColumnMeaning& meaning);

  const Table& table;
  const ImportOptions& options;
  MissingMarks marks;
  const Execution& execution;
  /// The rows that are read, or null for all.
  std::shared_ptr<const std::vector<Index>> chosenRows;
  Cell (*readText)(std::string_view text, StoredCell stored) = readCell;
  bool isForModel = false;  ///< Whether a saved model is to predict the rows.

 private:
  mutable std::map<Index, std::vector<Cell>> cells_;
};

/// The different spellings in the rows of a column that are read and not missing.
struct DistinctSpellings {
  static constexpr std::int32_t kMissing = -1;

  std::vector<std::string> texts;   ///< In the order in which they first occur.
  std::vector<Index> uses;          ///< How many rows have each of `texts`.
  std::vector<std::int32_t> ofRow;  ///< For each row that is read, a position in `texts`.
};

/// One column's cells, with those that are missing told from the rest. A cell is a plain number, or
/// empty, or has a code: the position of its text among the column's different texts.
class ColumnCells {
 public:
  /// `known` adds to the reading's rules: its marks are missing too, and its categories are words
  /// even if they say NA.
  ColumnCells(const Reading& reading, Index place, const ColumnMeaning& known);

  const Reading& reading() const { return reading_; }
  Index place() const { return place_; }
  const std::string& name() const { return reading_.table.nameOf(place_); }
  const RawColumn& raw() const { return raw_; }
  const MissingMarks& marks() const { return marks_; }

  std::int32_t codes() const { return static_cast<std::int32_t>(kinds_.size()); }
  std::int32_t codeAt(Index row) const { return raw_.details().codeAt(row); }
  std::string_view textOf(std::int32_t code) const { return trimmed(raw_.details().texts[code]); }
  const Cell& cellOf(std::int32_t code) const { return cells_[code]; }
  Cell::Kind kindOf(std::int32_t code) const { return kinds_[code]; }
  bool hasQuotedText() const;

  /// The cell's number, or NaN unless it is a plain number that is not missing.
  double plainAt(Index row) const {
    const double value = raw_.numbers()[row];
    return marks_.has(value) ? NAN : value;
  }
  /// The cell's number, or NaN unless it is a number, in any spelling, that is not missing.
  double numberAt(Index row) const;
  bool isMissing(Index row) const;
  /// Whether every cell is a plain number, and none is missing.
  bool isFullOfNumbers() const { return raw_.details().gaps == 0 && marks_.numbers().empty(); }

  /// The column's different spellings; absent if there are more than `most`.
  std::optional<DistinctSpellings> spellings(Index most) const;

  /// The message "FILE, line N: “CELL” in column “NAME” FAULT".
  Message describe(Index row, const Message& fault) const;

 protected:
  void takeForWord(std::int32_t code) { kinds_[code] = Cell::Kind::Word; }

 private:
  const Reading& reading_;
  Index place_;
  const RawColumn& raw_;
  MissingMarks marks_;
  const std::vector<Cell>& cells_;
  std::vector<Cell::Kind> kinds_;
};

}  // namespace bochner
