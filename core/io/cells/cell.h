#pragma once

#include <span>

#include "core/io/cells/date_cell.h"
#include "core/io/cells/number_cell.h"

namespace bochner {

/// What one field of a table holds, judged without its column.
struct Cell {
  enum class Kind {
    Missing,
    Placeholder,  ///< Such as "-" or "None": missing among numbers, and a word among words.
    Number,
    Date,
    Word,
  };

  Kind kind = Kind::Word;
  WrittenNumber number{};
  std::string unit{};
  WrittenDate date{};

  bool numeric() const { return kind == Kind::Number || kind == Kind::Date; }
};

/// Which cells are missing, beside the empty ones: the options' marks, or else the usual ones.
class MissingMarks {
 public:
  explicit MissingMarks(const ImportOptions& options);

  const std::vector<std::string>& texts() const { return texts_; }
  /// Those that are numbers, which are missing however they are spelled.
  const std::vector<double>& numbers() const { return numbers_; }

  bool has(std::string_view text) const {
    return text.empty() || std::find(texts_.begin(), texts_.end(), text) != texts_.end();
  }
  bool has(double value) const {
    return std::find(numbers_.begin(), numbers_.end(), value) != numbers_.end();
  }

  /// Whether the marks are the usual ones, so that a cell may also be a placeholder.
  bool allowPlaceholders() const { return allowPlaceholders_; }

 private:
  std::vector<std::string> texts_;
  std::vector<double> numbers_;
  bool allowPlaceholders_;
};

/// `text` is trimmed.
Cell readCell(std::string_view text, const MissingMarks& marks, Rules rules);

/// Without outer spaces, and with accents composed.
std::string tidySpelling(std::string_view text);

/// One form for all the spellings of a category. Spreadsheets respell true and false, so their case
/// never counts.
std::string categoryKey(std::string_view text, bool ignoresCase);

}  // namespace bochner
