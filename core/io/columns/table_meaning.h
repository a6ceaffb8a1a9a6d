#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// Gives each column a role, unless the options do, and a meaning, and chooses the task. Everything
/// that is guessed about a table's columns is guessed here. `report` gets the roles even if this
/// throws. `reading` is narrowed to the rows that have a target.
void guessMeaning(Reading& reading, ImportReport& report);

/// The meaning with which to display a column that is left out: numbers or categories if it can be
/// read as those, and otherwise text.
ColumnMeaning meaningToShow(const ColumnSurvey& column);

/// Adds notes on the columns that are left out, encoded or converted.
void noteRoles(const std::string& file, ImportReport& report);

}  // namespace bochner
