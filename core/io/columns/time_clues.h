#pragma once

#include "core/io/columns/column_survey.h"

/// What a column's dates or times show when they are taken together, and no single cell does.
namespace bochner {

/// Adds to `known` the order that spaces the dates evenly, the century of two-digit years, a year
/// 9999 that stands for no date, and whether 59:32 has no hours.
void heedTimeClues(const ColumnSurvey& column, ColumnMeaning& known);

/// Whether the column has so many different numbers such as 20240131 that they are no accident.
bool writesDatesAsNumbers(const ColumnSurvey& column);

/// A spreadsheet that expects the month first converts 02/01/2022 to 1 February, and leaves
/// 13/01/2022 as text. Throws AmbiguousData for a column that shows this.
void requireDatesConvertedAlike(const ColumnSurvey& column);

}  // namespace bochner
