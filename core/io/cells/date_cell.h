#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/io/cells/import_options.h"

namespace bochner {

/// A date, perhaps with a time, as a cell spells it. A time without a zone is UTC.
struct WrittenDate {
  /// Its value in years under each DateOrder, or NaN where that gives no date. All three are the
  /// same unless the parts are bare numbers with the year last, or with a year of two digits.
  std::array<double, 3> years{};
  bool standard = false;  ///< Whether it is written year first, much as in ISO 8601.
  /// Whether the year has only two digits. `years` then lie in 1969 to 2068.
  bool twoDigitYear = false;
  double zoneHours = 0;  ///< How far the clock of its zone is ahead of UTC.

  double in(DateOrder order) const { return years.at(static_cast<std::size_t>(order)); }
  /// The date in years under `order`, with a two-digit year moved back a century if it would be
  /// later than `lastYear`.
  double in(DateOrder order, int lastYear) const;
};

std::optional<WrittenDate> readDate(std::string_view text);

/// Reads a number such as 20240131 as a date, in years. The result is absent unless the number is a
/// day from 1900 to 2100.
std::optional<double> compactDate(double number);

}  // namespace bochner
