#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// Guesses which spellings in a column count as one category. Case is ignored, unless most of the
/// spellings that differ only in case are short codes that recur, as AA, Aa and aa are. Numbers are
/// matched by value only in a column of plain numbers, none of which has a leading zero or is a
/// fraction with two spellings, as the versions 3.1 and 3.10 are.
Matching findMatching(const ColumnSurvey& column);

/// Lists a column's categories, each named by its commonest spelling. A number that is matched by
/// value is named by that value or, if the categories are the target's `labels`, by its first
/// spelling. Throws AmbiguousData if there are over kMostClasses labels, or kMostCategories others.
ColumnMeaning categoryMeaning(const ColumnSurvey& column, Matching matching, bool labels);

/// A note for the user, if different spellings were merged into one category, or if nearly equal
/// ones were kept as two.
std::optional<Message> noteOnSpellings(const ColumnSurvey& column, const ColumnMeaning& meaning);

}  // namespace bochner
