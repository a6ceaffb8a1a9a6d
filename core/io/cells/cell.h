#pragma once

#include <memory>
#include <span>

#include "core/io/cells/date_cell.h"
#include "core/io/cells/number_cell.h"

namespace bochner {

/// The type and value that the file itself gives a cell. Workbooks store typed values, and text
/// files may put a cell in quotation marks.
struct StoredCell {
  enum class Type : std::uint8_t {
    Text,
    QuotedText,  ///< Text in quotation marks, which is not missing even if it says NA.
    Number,
    Percentage,  ///< A number that is shown as a percentage: 0.12 for twelve per cent.
    Date,        ///< In years.
    Duration,    ///< In hours. A time of day is the duration since midnight.
    Truth,       ///< A 1 or a 0 that is shown, and read, as TRUE or FALSE.
    Error,       ///< Such as #DIV/0!.
  };

  Type type = Type::Text;
  double value = 0;
};

/// What one field of a table holds, judged without looking at the rest of its column.
struct Cell {
  enum class Kind : std::uint8_t {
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

/// The texts, such as NA, that mark a cell as missing. An empty cell is always missing. Copies are
/// cheap.
class MissingMarks {
 public:
  /// The marks that the options give, or else the usual ones.
  explicit MissingMarks(const ImportOptions& options);
  MissingMarks(std::vector<std::string> texts, bool allowPlaceholders);

  MissingMarks with(const std::vector<std::string>& more) const;

  const std::vector<std::string>& texts() const { return lists_->texts; }
  /// The marks that are numbers, which are missing however they are spelled.
  const std::vector<double>& numbers() const { return lists_->numbers; }

  bool has(std::string_view text) const {
    return text.empty() || std::find(texts().begin(), texts().end(), text) != texts().end();
  }
  bool has(double value) const {
    return std::find(numbers().begin(), numbers().end(), value) != numbers().end();
  }

  /// Whether a placeholder such as "-" may also count as missing. It may not if the user has listed
  /// the marks.
  bool allowPlaceholders() const { return allowPlaceholders_; }

 private:
  struct Lists {
    std::vector<std::string> texts;
    std::vector<double> numbers;
  };

  std::shared_ptr<const Lists> lists_;
  bool allowPlaceholders_;
};

/// Interprets a cell: by its `stored` value if the file has one, and otherwise by what the trimmed
/// `text` spells. Only an empty cell or an error counts as missing here; see kindUnder().
Cell readCell(std::string_view text, StoredCell stored = {});

/// The kind of `cell`, which readCell() made from `text`, once `marks` are taken as missing.
Cell::Kind kindUnder(const MissingMarks& marks, std::string_view text, const Cell& cell);

/// The truth value of a word such as true, no or Y; absent for any other text.
std::optional<bool> truthOf(std::string_view text);

}  // namespace bochner
