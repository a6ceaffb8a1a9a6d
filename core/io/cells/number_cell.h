#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/io/cells/import_options.h"

namespace bochner {

/// A number as a cell spells it. A lone point or comma is taken for the decimal mark.
struct WrittenNumber {
  /// The largest size of number that is accepted, so that squares cannot overflow.
  static constexpr double kLargest = 1e100;

  double value = 0;
  std::optional<DecimalMark> mark{};  ///< The decimal mark that the cell has, or implies.
  /// Whether the mark could instead group thousands, as in 1,234.
  bool markMayGroupThousands = false;
};

/// Quickly reads the common forms of number: 12, -1.5e3 and 1,5. The result is absent for any other
/// form, and for a number beyond kLargest.
std::optional<WrittenNumber> readPlainNumber(std::string_view text);

/// A number, and what stands beside it: a currency, a unit, or a statistical office's flag.
struct NumberWithUnit {
  /// The unit of a time such as 18:30, whose value is in hours.
  static constexpr std::string_view kClock = "h:mm";

  WrittenNumber number;
  std::string unit{};
};

/// Reads a number that may have a unit. Unlike readPlainNumber(), it also takes grouped thousands,
/// an accountant's brackets for a negative, times such as 18:30, and numbers of any size.
std::optional<NumberWithUnit> readNumberWithUnit(std::string_view text);

/// Whether a time is written as 59:32 is, and not as 0:59:32 or 59:32.0.
bool isClockOfTwoParts(std::string_view text);

/// Whether a unit may be a flag, such as the `p` for provisional in "12.3 p".
bool isFlag(std::string_view unit);
bool isCurrency(std::string_view unit);

}  // namespace bochner
