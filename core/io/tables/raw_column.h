#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/data/dataset.h"
#include "core/io/tables/cell.h"

namespace bochner {

/// A column while it is being read, before it is known to hold numbers or categories.
class RawColumn {
 public:
  struct Sighting {
    Index line = 0;
    std::string text;
  };

  struct MarkUse {
    std::optional<Sighting> first;
    bool surelyDecimal = false;
  };

  /// What was seen beside plain whole numbers.
  struct Tally {
    Index missing = 0;
    Index dates = 0;
    Index unclearDates = 0;
    Index texts = 0;  ///< Unclear dates and numbers out of range among them.
    std::optional<Sighting> firstText;
    std::optional<Sighting> outOfRange;
    std::optional<Sighting>
        respelled;                   ///< A label that is an earlier one's number, as 1.10 is 1.1.
    std::array<MarkUse, 2> marks;    ///< By DecimalMark.
    std::vector<std::string> words;  ///< The distinct texts, until there are over kMostClasses.
  };

  /// `text` is trimmed.
  void add(std::string_view text, Index line, std::optional<DecimalMark> decimalMark) {
    if (text.size() == 1 && text[0] >= '0' && text[0] <= '9' && !details_) {
      return values_.append(text[0] - '0');
    }
    addAny(text, line, decimalMark);
  }

  void addNumber(double value) { values_.append(value); }

  /// From now on every cell but "?" is one of these words, even if it looks like a number.
  void declare(const std::vector<std::string>& words);

  /// From now on, numbers keep their first spelling, for use as labels.
  void keepSpellings();

  /// Whether the cell would count as missing.
  bool isMissing(std::string_view text) const;

  bool hasWord(std::string_view text) const;
  bool declared() const { return details_ && details_->declared; }
  const Tally& tally() const;
  const Numbers& values() const { return values_; }
  Index numbers() const { return values_.size() - tally().missing - tally().texts; }
  /// Stops counting at `most`.
  Index distinctNumbers(Index most) const;
  std::map<double, std::string> spellings() const;

  /// Texts count as missing.
  Numbers takeNumbers() { return std::move(values_); }

  /// Each word and number that occurs is a category. Absent if there are over `most`.
  std::optional<Column> asCategories(Index most) const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  struct Details : Tally {
    std::unordered_map<std::string, std::int16_t, Hash, std::equal_to<>> codes;
    std::vector<std::int16_t> codeOfRow;  ///< −1 where it has no word; may end early.
    std::optional<std::map<double, std::string>> spellings;
    bool declared = false;
  };

  Details& details();
  void addAny(std::string_view text, Index line, std::optional<DecimalMark> decimalMark);
  void addNumeric(const Cell& cell, std::string_view text, Index line);
  void addWord(std::int16_t code);
  std::int16_t intern(std::string_view text);

  Numbers values_;
  std::unique_ptr<Details> details_;  ///< Most columns of a wide file need none.
};

}  // namespace bochner
