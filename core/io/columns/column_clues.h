#pragma once

#include "core/io/columns/column_survey.h"

/// What a column's values show when they are taken together, and no single cell does.
namespace bochner {

/// Surveys the column, and heeds three clues: dates that are evenly spaced in only one order, an NA
/// among codes such as EU, and a number such as −9999 far from the rest, which is then missing.
ColumnSurvey surveyWithClues(const Reading& reading, Index place, std::optional<ColumnRole> wanted);

/// Whether the number is one such as −9999, and lies so far from all the column's other numbers
/// that it can only stand for a missing one.
bool standsForMissing(double number, const ColumnSurvey& column);

/// What a column's values are for.
enum class Use {
  AsWritten,   ///< Numbers are quantities, and words are categories.
  Category,    ///< Such as postcodes, or the numbers of shops.
  Identifier,  ///< Of rows or of people, or codes that hardly recur.
};

/// Leading zeros show that whole numbers are codes. In an input, so does a name such as "zip" or
/// "store". Words of which nine in ten differ identify their rows.
Use useOf(const ColumnSurvey& column, bool isInput);

/// A spreadsheet that expects the month first converts 02/01/2022 to 1 February, and leaves
/// 13/01/2022 as text. Throws AmbiguousData for a column that shows this.
void requireDatesConvertedAlike(const ColumnSurvey& column);

}  // namespace bochner
