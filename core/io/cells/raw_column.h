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
  /// How the column's plain numbers use one mark, the point or the comma.
  struct MarkUse {
    std::optional<Index> firstRow;
    bool surelyDecimal = false;
  };

  /// Everything about the cells that their numbers alone do not give. A column of whole numbers in
  /// their usual spelling has none.
  struct Details : Spellings {
    std::vector<StoredCell> stored;  ///< The file's own type and value for each of `texts`.
    Index gaps = 0;                  ///< The number of cells that are empty or text.
    std::array<MarkUse, 2> marks;    ///< Indexed by DecimalMark.
    bool hasPercentages = false;     ///< Whether a workbook shows any number as a percentage.
  };

  /// Adds a cell. `text` must be trimmed.
  void add(std::string_view text) {
    if (text.size() == 1 && isDigit(text[0])) return growing_.append(text[0] - '0');
    addSpelled(text);
  }

  /// Adds a cell that has spaces around it, or that has a type or value stored in the file.
  void add(std::string_view spelling, StoredCell stored);

  /// Adds a number to a column of a sparse file. The rows that are passed over are 0.
  void putNumber(Index row, double value) { growing_.put(row, value); }
  /// Extends a column of a sparse file with zeros to `rows` rows. It is made dense if it stores
  /// more than `mostSparse` numbers.
  void padTo(Index rows, Index mostSparse);

  // The next four functions are for a column that is still being read, before finish().
  bool hasText(std::string_view text) const;
  std::string textSoFarAt(Index row) const { return details().textAt(row, growing_[row]); }
  Index size() const { return growing_.size(); }
  Index bytes() const { return growing_.bytes() + details().bytes(); }

  /// Must be called after the last cell is added, and before any of the functions below.
  void finish();

  /// Each cell's number, or NaN for a cell that is empty or text.
  const Numbers& numbers() const { return numbers_; }
  const Details& details() const { return state_ ? *state_ : kNoDetails; }
  WrittenCells written() const { return {numbers_, state_}; }
  std::string textAt(Index row) const { return details().textAt(row, numbers_[row]); }

  /// The least and greatest of the plain numbers. Cells of a single digit may not be counted.
  Interval extremes() const { return extremes_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  struct State : Details {
    /// The position in `texts` of each of the first different texts, so that a repeat is stored
    /// once.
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
  /// Null until needed, as most columns of a wide file have no details.
  std::shared_ptr<State> state_;
  Interval extremes_;
  bool pointIsDecimal_ = false;
};

}  // namespace bochner
