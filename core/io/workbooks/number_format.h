#pragma once

#include "core/io/workbooks/sheet_cell.h"

namespace bochner {

/// What a number format of an xlsx file shows its number as. That is all the file has to say that a
/// number is a date or a duration.
enum class Shown { Number, Percentage, Date, Clock, Duration };

/// The built-in formats of ECMA-376, part 1, section 18.8.30.
Shown shownByBuiltIn(Index id);
Shown shownByCode(std::string_view code);

/// Dates and durations are stored as days, and dates count from 1900 or from 1904.
SheetCell cellShownAs(Shown shown, std::string_view digits, bool from1904);

}  // namespace bochner
