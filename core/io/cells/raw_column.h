#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/text.h"
#include "core/data/column.h"
#include "core/io/cells/number_cell.h"

namespace bochner {

/// A column's cells as a file gives them, before anything is known of its type. Plain numbers are
/// converted at once, and every other cell is kept as text.
class RawColumn {
 public:
  struct Sighting {
    Index row = 0;
    std::string text;
  };

  /// How the plain numbers use a point, or a comma.
  struct MarkUse {
    std::optional<Sighting> first;
    bool surelyDecimal = false;
    std::vector<std::int32_t> rows;  ///< Where it occurs, for as long as it may group thousands.
  };

  /// What there is beside plain whole numbers.
  struct Details {
    Index gaps = 0;                         ///< The cells that are empty, or text.
    std::shared_ptr<WrittenCells> written;  ///< Null if no cell is text.
    std::vector<bool> literal;              ///< For each of its texts.
    std::array<MarkUse, 2> marks;           ///< By DecimalMark.
    std::map<double, Sighting> spellings;  ///< Such as +1 and 2.0, for as many as could be classes.
    bool wordsOnly = false;
  };

  /// `text` is trimmed.
  void add(std::string_view text) {
    if (text.size() == 1 && isDigit(text[0]) && !wordsOnly_) return growing_.append(text[0] - '0');
    addAny(text);
  }

  /// For a column of a sparse file: the rows that are passed over are 0.
  void putNumber(Index row, double value) { growing_.put(row, value); }
  /// Ends such a column. It is filled in unless it has at most `mostSparse` numbers.
  void padTo(Index rows, Index mostSparse);

  /// For a text that the file marks as one, so that "NA" may be a word.
  void addLiteral(std::string_view text) { addText(text, true); }

  /// The file says that no cell is a number, whatever it looks like.
  void holdWordsOnly() { wordsOnly_ = building().wordsOnly = true; }

  bool hasText(std::string_view text) const { return state_ && state_->known[0].contains(text); }
  Index size() const { return growing_.size(); }
  Index bytes() const;

  /// Called after the last cell, and before what follows.
  void finish();

  /// NaN for a cell that is empty, or text.
  const Numbers& numbers() const { return numbers_; }
  const Details& details() const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  struct State : Details {
    /// The positions of the first texts: the ordinary ones, and the literal ones.
    std::array<std::unordered_map<std::string, std::int32_t, Hash, std::equal_to<>>, 2> known;
  };

  State& building();
  void addAny(std::string_view text);
  void addPlain(const WrittenNumber& number, std::string_view text);
  void addText(std::string_view text, bool literal);

  NumberList growing_;
  Numbers numbers_;
  std::unique_ptr<State> state_;  ///< Most columns of a wide file need none.
  bool wordsOnly_ = false;
  bool pointIsDecimal_ = false;
};

}  // namespace bochner
