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
  bool standard = false;      ///< It is year first, much as ISO 8601 has it.
  bool twoDigitYear = false;  ///< The values above then lie in 1969 to 2068.

  double in(DateOrder order) const { return years.at(static_cast<std::size_t>(order)); }
  /// Its value if a year of two digits can be no later than `lastYear`.
  double in(DateOrder order, int lastYear) const;
};

std::optional<WrittenDate> readDate(std::string_view text);

/// The years of a number such as 20240131. Absent unless it is a day from 1900 to 2100.
std::optional<double> compactDate(double number);

}  // namespace bochner
