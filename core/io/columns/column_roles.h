#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// A column with more different values is not taken for categories unless the user says so.
constexpr Index kMostGuessedCategories = 200;

/// Roles by the positions of their columns.
using Roles = std::map<Index, ColumnRole>;

/// The roles that the options give. Throws SettingsError for a column that is not there.
Roles rolesGiven(const Table& table, const ImportOptions& options);

inline std::optional<ColumnRole> roleIn(const Roles& roles, Index column) {
  return roles.contains(column) ? std::optional(roles.at(column)) : std::nullopt;
}

/// Why the column is no input, in a few words; empty if it is one.
std::string reasonToLeaveOut(const ColumnSurvey& column);

/// Whole numbers from 0 or 1 that go up by one or, if rows may have been taken out, by little more.
bool countsTheRows(const ColumnSurvey& column, bool withGaps);

/// Whole numbers, of which nine in ten of the first few thousand differ.
bool mostlyDistinctWholes(const ColumnSurvey& column);

/// Such as a column "train" of T and F, or one of "train" and "test".
bool marksTheSplit(const ColumnSurvey& column);

}  // namespace bochner
