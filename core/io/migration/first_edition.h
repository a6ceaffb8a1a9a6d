#pragma once

#include "core/io/columns/column_survey.h"
#include "core/io/formats/table_layout.h"

/// The first edition of the rules for reading data (see earlier_files.h), where it differed from
/// the second.
namespace bochner::first_edition {

std::vector<std::string> missingMarks();

/// The first edition knew no units and no placeholders, and only dates with the year first.
Cell readCell(std::string_view text, StoredCell stored);

/// A header in the first edition was one row of words.
TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training);

bool holdsNumbers(const ColumnSurvey& column);
std::string reasonToLeaveOut(const ColumnSurvey& column);

}  // namespace bochner::first_edition
