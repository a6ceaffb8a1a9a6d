#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/base/execution.h"
#include "core/io/cells/cell.h"
#include "core/io/cells/table.h"

namespace bochner {

enum class ColumnType {
  Empty,
  Numbers,
  Dates,
  UnclearDates,  ///< Their order is in doubt, or they are mixed with other things.
  Categories,
  Codes,  ///< Such as tickets, of which some are all digits.
};

/// How a table is being read.
struct Reading {
  Reading(const Table& of, const ImportOptions& given, const Execution& within)
      : table(of), options(given), marks(given), execution(within) {}

  Index size() const { return chosenRows ? std::ssize(*chosenRows) : table.rows(); }
  /// The table's row that is the k-th of those read.
  Index rowAt(Index k) const { return chosenRows ? (*chosenRows)[k] : k; }

  const Table& table;
  const ImportOptions& options;
  MissingMarks marks;
  const Execution& execution;
  std::optional<std::vector<Index>> chosenRows;  ///< Absent: all.
};

/// The cells of one column, and what they amount to. All the rules for a column's type are here,
/// and docs/data.md states them.
class ColumnReader {
 public:
  /// `wanted` is the role that it must take, if that is settled. For a test file, `trained` says
  /// how the training file's column was read.
  ColumnReader(const Reading& reading, Index column, std::optional<ColumnRole> wanted = {},
               const ColumnReport* trained = nullptr);

  ColumnType type() const { return type_; }
  bool holdsNumbers() const { return type_ == ColumnType::Numbers || type_ == ColumnType::Dates; }

  const Reading& reading() const { return reading_; }
  Index place() const { return place_; }
  const std::string& name() const { return reading_.table.nameOf(place_); }
  const RawColumn& raw() const { return raw_; }
  const ColumnReport* trained() const { return trained_; }

  Index missing() const { return counts_.missing + (holdsNumbers() ? counts_.placeholders : 0); }
  Index filled() const { return reading_.size() - missing(); }
  Index words() const { return counts_.words; }
  Index dates() const { return counts_.dates; }
  /// How many different values it has. Counting stops at `most`.
  Index distinct(Index most) const;

  /// What stands beside all its numbers, such as "%".
  const std::string& unit() const { return unit_; }
  bool hasFlags() const { return hasFlags_; }
  /// It is absent if the dates leave it in doubt, or if there are none.
  std::optional<DateOrder> dateOrder() const { return dateOrder_; }
  /// Whether another order would give other dates.
  bool dependsOnDateOrder() const { return dependsOnDateOrder_; }
  bool needsDateOrder() const { return counts_.dates > 0 && !dateOrder_ && !mixesDateOrders_; }
  bool mixesDateOrders() const { return mixesDateOrders_; }

  /// A row's cell. That of a plain number has only its value.
  Cell cellAt(Index row) const;
  /// The position of the row's text among the raw column's, or WrittenCells::kNone.
  std::int32_t codeAt(Index row) const {
    return written_ != nullptr ? written_->at(row) : WrittenCells::kNone;
  }
  /// The cell's text or, for a plain number, its usual spelling.
  std::string textAt(Index row) const;
  bool isMissing(Index row) const;
  /// NaN unless the cell is a plain number that is not missing.
  double plainAt(Index row) const;
  /// Whether the raw column's numbers are all that there is to read.
  bool isPlain() const;

  /// Calls `visit` for each different text that occurs in the rows read.
  void forEachText(const std::function<void(std::int32_t code, std::string_view text, const Cell&,
                                            Index uses)>& visit) const;

 private:
  struct Counts {
    Index missing = 0;
    Index placeholders = 0;
    Index bareNumbers = 0;
    Index numbers = 0;  ///< With a unit or without.
    Index dates = 0;
    Index words = 0;
    Index distinctWords = 0;
  };

  void readCells(bool wordsOnly);
  Cell readText(std::int32_t code, bool wordsOnly) const;
  void count(const Cell& cell, Index uses);
  void settleUnit();
  void settleDateOrder();
  ColumnType findType() const;
  ColumnType findMixedType() const;
  bool looksLikeCodes() const;
  bool looksLikeLevels() const;
  Index distinctNumbers(Index most) const;

  const Reading& reading_;
  Index place_;
  const RawColumn& raw_;
  const WrittenCells* written_;
  const ColumnReport* trained_;
  std::vector<Cell> cells_;  ///< By code.
  std::vector<Index> uses_;
  Counts counts_;
  std::string unit_;
  std::optional<DateOrder> dateOrder_;
  Index otherUnits_ = 0;
  bool bareAreStrays_ = false;
  bool hasFlags_ = false;
  bool standardDates_ = true;
  bool dependsOnDateOrder_ = false;
  bool mixesDateOrders_ = false;
  ColumnType type_ = ColumnType::Empty;
};

}  // namespace bochner
