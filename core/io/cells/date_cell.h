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
  bool standard = false;  ///< It is year first, much as ISO 8601 has it.

  double in(DateOrder order) const { return years.at(static_cast<std::size_t>(order)); }
};

std::optional<WrittenDate> readDate(std::string_view text);

}  // namespace bochner
