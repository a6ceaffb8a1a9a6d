#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/text.h"
#include "core/data/written_cells.h"
#include "core/io/cells/cell.h"

namespace bochner {

/// A column's cells as a file gives them, before anything is known of its type. A plain number is
/// kept as its value and its style, and any other cell as text, so every spelling can be had back.
class RawColumn {
 public:
  /// How the plain numbers use a point, or a comma.
  struct MarkUse {
    std::optional<Index> firstRow;
    bool surelyDecimal = false;
  };

  /// What there is beside whole numbers in their usual spelling.
  struct Details : Spellings {
    std::vector<StoredCell> stored;  ///< For each of the texts.
    Index gaps = 0;                  ///< The cells that are empty, or text.
    std::array<MarkUse, 2> marks;    ///< By DecimalMark.
    bool hasPercentages = false;     ///< Whether a workbook shows any of the numbers as one.
  };

  /// `text` is trimmed.
  void add(std::string_view text) {
    if (text.size() == 1 && isDigit(text[0])) return growing_.append(text[0] - '0');
    addSpelled(text);
  }

  /// For a cell that has spaces around it, or of which the file says more than its spelling.
  void add(std::string_view spelling, StoredCell stored);

  /// For a column of a sparse file: the rows that are passed over are 0.
  void putNumber(Index row, double value) { growing_.put(row, value); }
  /// Ends such a column. It is filled in unless it has at most `mostSparse` numbers.
  void padTo(Index rows, Index mostSparse);

  // These four are for a column that is still being read.
  bool hasText(std::string_view text) const;
  std::string textSoFarAt(Index row) const { return details().textAt(row, growing_[row]); }
  Index size() const { return growing_.size(); }
  Index bytes() const { return growing_.bytes() + details().bytes(); }

  /// Called after the last cell, and before what follows.
  void finish();

  /// NaN for a cell that is empty, or text.
  const Numbers& numbers() const { return numbers_; }
  const Details& details() const { return state_ ? *state_ : kNoDetails; }
  WrittenCells written() const { return {numbers_, state_}; }
  std::string textAt(Index row) const { return details().textAt(row, numbers_[row]); }

  /// The least and greatest of the plain numbers, but for those of one digit.
  Interval extremes() const { return extremes_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  struct State : Details {
    /// The positions of the first texts, so that one that recurs is kept once.
    std::unordered_multimap<std::string, std::int32_t, Hash, std::equal_to<>> known;
  };

  static const Details kNoDetails;

  State& building();
  void addSpelled(std::string_view text);
  void tally(const WrittenNumber& number);
  void addNumber(double value, NumberStyle style);
  void addText(std::string_view text, StoredCell stored);

  NumberList growing_;
  Numbers numbers_;
  std::shared_ptr<State> state_;  ///< Most columns of a wide file need none.
  Interval extremes_;
  bool pointIsDecimal_ = false;
};

}  // namespace bochner
