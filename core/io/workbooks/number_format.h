#pragma once

#include "core/io/workbooks/sheet_cell.h"

namespace bochner {

/// What an xlsx number format displays its number as. The format is the only way in which the file
/// says that a number is a date or a duration.
enum class Shown { Number, Percentage, Date, Clock, Duration };

/// What the built-in format with this id displays (ECMA-376, part 1, section 18.8.30).
Shown shownByBuiltIn(Index id);
/// What a custom format code, such as "yyyy-mm-dd", displays.
Shown shownByCode(std::string_view code);

/// The cell for a stored number that is displayed as `shown`. Dates and durations are stored as
/// days, and dates count from 1900 or from 1904.
SheetCell cellShownAs(Shown shown, std::string_view digits, bool from1904);

}  // namespace bochner
