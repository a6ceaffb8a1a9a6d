#pragma once

#include "core/io/columns/column_cells.h"

namespace bochner {

/// What kind of data a column holds, judged from all its cells.
enum class Contents {
  Empty,
  Numbers,  ///< Any words among them are mistakes.
  Dates,
  UnclearDates,  ///< Dates whose order is in doubt, or that are mixed with other things.
  Categories,
  Codes,  ///< Codes, such as ticket numbers, of which only some are all digits.
};

/// Counts the kinds of cell in a column, over the rows that are read, and decides its Contents.
class ColumnSurvey : public ColumnCells {
 public:
  /// `wanted` is the role that the column must take, if that is settled.
  ColumnSurvey(const Reading& reading, Index place, std::optional<ColumnRole> wanted = {});

  /// `known` is what is known beforehand of the column's marks, categories and order of dates.
  ColumnSurvey(const Reading& reading, Index place, std::optional<ColumnRole> wanted,
               ColumnMeaning known);

  Contents contents() const { return contents_; }
  bool holdsNumbers() const {
    return contents_ == Contents::Numbers || contents_ == Contents::Dates;
  }
  const ColumnMeaning& known() const { return known_; }
  /// Whether the file says that no cell is a number, whatever it looks like.
  bool isDeclaredWords() const;

  Index missing() const { return counts_.missing + (holdsNumbers() ? counts_.placeholders : 0); }
  Index filled() const { return reading().size() - missing(); }
  Index numbers() const { return counts_.numbers; }
  Index words() const { return counts_.words; }
  Index dates() const { return counts_.dates; }
  /// How many different values the column has. Counting stops at `most`.
  Index distinct(Index most) const;
  Index distinctNumbers(Index most) const;

  /// The column's own marks for a missing value, if it is read as numbers: those that are known,
  /// and placeholders such as a dash.
  std::vector<std::string> marksAmongNumbers() const;

  /// A ColumnMeaning that is good only for telling which of the column's cells are missing.
  ColumnMeaning whatIsMissing() const {
    return holdsNumbers() ? ColumnMeaning{.marks = marksAmongNumbers()} : known_;
  }

  /// The unit that stands beside the column's numbers, such as "%".
  const std::string& unit() const { return unit_; }
  /// Whether some numbers have a statistical office's flag, such as the p in "12.3 p".
  bool hasFlags() const { return hasFlags_; }
  /// Whether the cell is a word, or a number without the unit that the others have.
  bool isStray(Index row) const;

  /// Whether it has numbers, and each is a date such as 20240131.
  bool holdsCompactDates() const;

  /// The order of year, month and day. It is absent if the dates leave it in doubt, or if there are
  /// none.
  std::optional<DateOrder> dateOrder() const { return dateOrder_; }
  /// Whether another order would give other dates.
  bool dependsOnDateOrder() const { return dependsOnDateOrder_; }
  bool needsDateOrder() const { return counts_.dates > 0 && !dateOrder_ && !mixesDateOrders_; }
  bool mixesDateOrders() const { return mixesDateOrders_; }

  /// Calls visit(code, uses) for each different text that occurs in the rows read.
  void forEachText(const std::function<void(std::int32_t code, Index uses)>& visit) const;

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

  void countCells();
  void count(std::int32_t code);
  void settleUnit();
  void settleDateOrder();
  Contents findContents() const;
  Contents findMixedContents() const;
  bool looksLikeCodes() const;
  bool looksLikeLevels() const;

  ColumnMeaning known_;
  std::vector<Index> uses_;  ///< How many rows have each text, by code.
  Counts counts_;
  std::string unit_;
  std::optional<DateOrder> dateOrder_;
  Index otherUnits_ = 0;
  bool bareAreStrays_ = false;
  bool hasFlags_ = false;
  bool standardDates_ = true;
  bool dependsOnDateOrder_ = false;
  bool mixesDateOrders_ = false;
  Contents contents_ = Contents::Empty;
};

}  // namespace bochner
