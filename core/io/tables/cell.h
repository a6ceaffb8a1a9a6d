#pragma once

#include <optional>
#include <string_view>

#include "core/io/tables/import_options.h"

namespace bochner {

constexpr std::array<std::string_view, 13> kMissingWords{
    "", "?", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "<NA>", "null", "NULL"};

/// What one field of a table holds.
struct Cell {
  enum class Kind {
    Missing,
    Number,
    Date,         ///< Year first, so unambiguous. Its value is in years.
    UnclearDate,  ///< In another order, or with a month's name.
    OutOfRange,   ///< Infinite, or too large to square.
    Text,
  };

  Kind kind = Kind::Text;
  double value = 0;
  std::optional<DecimalMark> mark{};
  bool markMayGroupThousands = false;  ///< As in 1,234.

  bool numeric() const { return kind == Kind::Number || kind == Kind::Date; }
};

/// `text` is trimmed. If the decimal mark is not given, a lone point or comma is taken for it.
Cell readCell(std::string_view text, std::optional<DecimalMark> decimalMark = {});

/// A number with a unit, a currency or an accountant's sign: "12 kg", "$5", "(3.5)".
bool isDressedNumber(std::string_view text);

}  // namespace bochner
