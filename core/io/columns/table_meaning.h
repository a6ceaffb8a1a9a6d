#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// Gives each column a role, unless the options do, and a meaning; and chooses the task. All that
/// is guessed about a table's columns is guessed here. `report` gets the roles even if this throws.
/// `reading` is left with the rows that have a target.
void guessMeaning(Reading& reading, ImportReport& report);

/// For a column that is left out: numbers or categories if it can be read as those, and else text.
ColumnMeaning meaningToShow(const ColumnSurvey& column);

/// Adds notes on the columns that are left out, encoded or converted.
void noteRoles(const std::string& file, ImportReport& report);

}  // namespace bochner
