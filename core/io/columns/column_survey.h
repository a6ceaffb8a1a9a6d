#pragma once

#include "core/io/columns/column_cells.h"

namespace bochner {

/// What a column's cells amount to.
enum class Contents {
  Empty,
  Numbers,  ///< Any words among them are mistakes.
  Dates,
  UnclearDates,  ///< Their order is in doubt, or they are mixed with other things.
  Categories,
  Codes,  ///< Such as tickets, of which some are all digits.
};

/// Counts the kinds of cell in the rows of a column that are read, and says what they amount to.
class ColumnSurvey : public ColumnCells {
 public:
  /// `wanted` is the role that the column must take, if that is settled.
  ColumnSurvey(const Reading& reading, Index place, std::optional<ColumnRole> wanted = {});

  /// With what is known beforehand of its marks, categories and order of dates.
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
  /// How many different values it has. Counting stops at `most`.
  Index distinct(Index most) const;
  Index distinctNumbers(Index most) const;

  /// The column's own marks for a missing value, if it is read as numbers: those that are known,
  /// and placeholders such as a dash.
  std::vector<std::string> marksAmongNumbers() const;

  /// A meaning that says no more than which of the column's cells are missing.
  ColumnMeaning whatIsMissing() const {
    return holdsNumbers() ? ColumnMeaning{.marks = marksAmongNumbers()} : known_;
  }

  /// What stands beside all its numbers, such as "%".
  const std::string& unit() const { return unit_; }
  bool hasFlags() const { return hasFlags_; }
  /// Whether the cell is a word, or a number without the unit that the others have.
  bool isStray(Index row) const;

  /// Whether it has numbers, and each is a date such as 20240131.
  bool holdsCompactDates() const;

  /// It is absent if the dates leave it in doubt, or if there are none.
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
  std::vector<Index> uses_;  ///< By code.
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
