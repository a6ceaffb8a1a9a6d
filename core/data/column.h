#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/base/index.h"
#include "core/base/remedy.h"
#include "core/data/written_cells.h"

namespace bochner {

/// One column of a data set, before any encoding or scaling.
struct Column {
  std::string name;
  Numbers values{};                       ///< Numbers, or positions in `categories`. NaN: missing.
  std::vector<std::string> categories{};  ///< Empty for a column of numbers.
  bool dates = false;  ///< Whether the numbers are dates, held as years (see dates.h).
  /// If the dates name their zones, the hours by which each one's clock is ahead of UTC.
  Numbers zoneHours{};
  /// Whether this is a left-out column of text, whose values say only which cells are missing.
  bool textOnly = false;

  Index place = 0;       ///< The column's position in the file, counted from 0.
  std::string remark{};  ///< Why the column is left out or is the target, or how it was converted.
  std::vector<Remedy> remedies{};  ///< The import options that would read it in another way.
  /// The cells as the file spells them. Empty if the column is not from a file.
  WrittenCells written{};

  bool categorical() const { return !categories.empty(); }

  /// The date in `row` as its own clock shows it, in years.
  double localDate(Index row) const;

  /// A value in words: the category, the date or the number. It is empty for a missing one.
  std::string textOf(double value) const;

  /// The cell in `row` as the file spells it or, if there is no file, textOf() its value.
  std::string textAt(Index row) const;
};

}  // namespace bochner
