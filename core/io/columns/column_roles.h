#pragma once

#include "core/data/dataset.h"
#include "core/io/columns/column_survey.h"

namespace bochner {

/// Roles by the positions of their columns.
using Roles = std::map<Index, ColumnRole>;

/// The roles that the options give. Throws SettingsError for a column that is not there.
Roles rolesGiven(const Table& table, const ImportOptions& options);

inline std::optional<ColumnRole> roleIn(const Roles& roles, Index column) {
  return roles.contains(column) ? std::optional(roles.at(column)) : std::nullopt;
}

/// A few words on why the column should not be an input, such as "an id"; empty if it should be
/// one. Text with over `mostCategories` different values is always left out.
std::string reasonToLeaveOut(const ColumnSurvey& column, Index mostCategories = kMostCategories);

/// Whether the column's name is that of people's ids, such as "customer id".
bool namesPeople(const ColumnSurvey& column);

/// Whether the column numbers the rows: whole numbers from 0 or 1 that go up by one. `withGaps`
/// allows for rows having been removed, so the numbers need only rise and stay below twice the
/// count of rows.
bool countsTheRows(const ColumnSurvey& column, bool withGaps);

/// Whether the column's first few thousand cells are whole numbers, of which at least nine in ten
/// differ.
bool mostlyDistinctWholes(const ColumnSurvey& column);

/// Whether the column marks rows as training or test rows, as does a column "train" of T and F, or
/// a column of "train" and "test".
bool marksTheSplit(const ColumnSurvey& column);

}  // namespace bochner
