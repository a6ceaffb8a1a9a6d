#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.h"
#include "core/data/numbers.h"

namespace bochner {

/// Many short texts, end to end in one block.
class TextList {
 public:
  Index size() const { return std::ssize(ends_); }
  Index bytes() const { return std::ssize(bytes_) + size() * Index{sizeof(std::size_t)}; }

  std::string_view operator[](Index i) const {
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return {bytes_.data() + begin, ends_[i] - begin};
  }

  void clear() {
    bytes_.clear();
    ends_.clear();
  }

  /// Returns the position of the new text.
  std::int32_t append(std::string_view text) {
    ends_.push_back(bytes_.append(text).size());
    return static_cast<std::int32_t>(size() - 1);
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_;
};

/// How a file spells a number, packed into two bytes. The number's value and its style together
/// reproduce the original text.
struct NumberStyle {
  enum Notation : std::uint8_t {
    kShortest,  ///< As formatExact() writes it.
    kFixed,
    kExponent,
    kCapitalExponent,
  };

  /// The style in which `text` spells `value`. Absent if no style does, as for 007.
  static std::optional<NumberStyle> of(std::string_view text, double value);

  std::string spell(double value) const;
  // NOLINTNEXTLINE(modernize-use-nullptr): the check misreads the code that the compiler makes.
  auto operator<=>(const NumberStyle&) const = default;

  std::uint8_t decimals = 0;  ///< The digits after the decimal mark. Unused for kShortest.
  Notation notation : 2 = kShortest;
  bool comma : 1 = false;
  bool plus : 1 = false;
  bool withoutZero : 1 = false;  ///< Whether the leading zero is left out, as in .5.
  /// Whether a workbook displays the number as a percentage. This does not affect spell().
  bool percentage : 1 = false;
};

/// What is needed, besides a column's numbers, to reproduce its cells as the file has them: the
/// text of cells that are not plain numbers, and the style of those that are. `codes` and `styles`
/// are indexed by row, and may be shorter than the column; later rows have no text and the default
/// style.
struct Spellings {
  static constexpr std::int32_t kNoText = -1;

  /// The row's position in `texts`, or kNoText if the cell is empty or a styled number.
  std::int32_t codeAt(Index row) const { return row < std::ssize(codes) ? codes[row] : kNoText; }
  NumberStyle styleAt(Index row) const {
    return row < std::ssize(styles) ? styles[row] : NumberStyle();
  }

  /// The cell as the file has it. `number` is the cell's value, and NaN if it is empty or text.
  std::string textAt(Index row, double number) const;
  Index bytes() const;

  TextList texts;
  std::vector<std::int32_t> codes;
  std::vector<NumberStyle> styles;
};

/// A column's cells as the file has them, whatever the column takes them to mean.
struct WrittenCells {
  Numbers numbers{};  ///< NaN where a cell is empty or text.
  /// Null if every cell is empty or a number in the default style.
  std::shared_ptr<const Spellings> spellings{};
  /// The file's rows that are used, or null if all are.
  std::shared_ptr<const std::vector<Index>> rows{};

  Index size() const { return rows ? std::ssize(*rows) : numbers.size(); }
  std::string textAt(Index k) const;
};

}  // namespace bochner
