#include "core/data/written_cells.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/text.h"

namespace bochner {
namespace {

/// Whether formatExact() gives the text. Programs such as pandas write every number so.
bool isShortestSpelling(std::string_view text, double value) {
  std::array<char, 32> buffer;
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr;
  return std::abs(value) >= 1e-4 && text == std::string_view(buffer.data(), end - buffer.data());
}

}  // namespace

std::optional<NumberStyle> NumberStyle::of(std::string_view text, double value) {
  constexpr Index kExactDigits = 15;  // A double gives back any number with so few.
  constexpr Index kMostDecimals = 60;
  NumberStyle style{.plus = text[0] == '+'};
  const char* end = text.data() + text.size();
  const char* first = text.data() + (style.plus || text[0] == '-' ? 1 : 0);
  const char* mark = std::find_if_not(first, end, isDigit);
  const bool marked = mark != end && (*mark == '.' || *mark == ',');
  const char* last = marked ? std::find_if_not(mark + 1, end, isDigit) : mark;
  const Index whole = mark - first;
  const Index decimals = marked ? last - mark - 1 : 0;
  if ((whole > 1 && *first == '0') || (marked && decimals == 0) || decimals > kMostDecimals)
    return std::nullopt;
  style.comma = marked && *mark == ',';
  style.withoutZero = whole == 0;

  const bool exact = last == end && whole + decimals <= kExactDigits;
  if (exact && (!marked || (last[-1] != '0' && std::abs(value) >= 1e-4))) return style;
  // Long whole numbers are ids, which are told apart by their text.
  if (last == end && !marked) return std::nullopt;
  if (!exact && last == end && whole < kExactDigits && isShortestSpelling(text, value))
    return style;
  style.decimals = static_cast<std::uint8_t>(decimals);
  style.notation = last == end ? kFixed : *last == 'e' ? kExponent : kCapitalExponent;
  return exact || style.spell(value) == text ? std::optional(style) : std::nullopt;
}

std::string NumberStyle::spell(double value) const {
  std::string text;
  if (notation == kShortest) {
    text = formatExact(value);
  } else {
    std::array<char, 200> buffer;  // It holds 1e100 with all its decimals.
    const auto format =
        notation == kFixed ? std::chars_format::fixed : std::chars_format::scientific;
    text.assign(
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format, decimals).ptr);
  }
  if (comma) std::replace(text.begin(), text.end(), '.', ',');
  if (notation == kCapitalExponent) std::replace(text.begin(), text.end(), 'e', 'E');
  if (withoutZero) text.erase(text[0] == '-' ? 1 : 0, 1);
  return plus ? '+' + text : text;
}

std::string Spellings::textAt(Index row, double number) const {
  if (codeAt(row) != kNoText) return std::string(texts[codeAt(row)]);
  return std::isnan(number) ? "" : styleAt(row).spell(number);
}

Index Spellings::bytes() const {
  return texts.bytes() + std::ssize(codes) * Index{sizeof(std::int32_t)} +
         std::ssize(styles) * Index{sizeof(NumberStyle)};
}

std::string WrittenCells::textAt(Index k) const {
  static const Spellings none;
  const Index row = rows ? (*rows)[k] : k;
  return (spellings ? *spellings : none).textAt(row, numbers[row]);
}

}  // namespace bochner
