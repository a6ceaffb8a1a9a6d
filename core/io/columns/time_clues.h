#pragma once

#include "core/io/columns/column_survey.h"

/// What a column's dates or times show when they are taken together, and no single cell does.
namespace bochner {

/// Updates `known` for a column of dates or times with: the order of day and month that spaces the
/// dates evenly, the century of two-digit years, any date in the year 9999 as a mark for missing,
/// and whether 59:32 is minutes and seconds.
void heedTimeClues(const ColumnSurvey& column, ColumnMeaning& known);

/// Whether the column has so many different numbers such as 20240131 that they are no accident.
bool writesDatesAsNumbers(const ColumnSurvey& column);

/// A spreadsheet that expects the month first converts 02/01/2022 to 1 February, and leaves
/// 13/01/2022 as text. Throws AmbiguousData for a column that shows this.
void requireDatesConvertedAlike(const ColumnSurvey& column);

}  // namespace bochner
