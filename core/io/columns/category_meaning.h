#pragma once

#include "core/io/columns/column_survey.h"

namespace bochner {

/// Case counts where most of the spellings that differ only in case are short codes that recur, as
/// AA, Aa and aa are. Numbers are matched by value only in a column of plain numbers, none of which
/// has a leading zero or is a fraction with two spellings, as the versions 3.1 and 3.10 are.
Matching findMatching(const ColumnSurvey& column);

/// Each category is named by its commonest spelling. A number that is matched by value is named by
/// that value or, if it is a label, by its first spelling. Throws AmbiguousData if there are over
/// kMostClasses.
ColumnMeaning categoryMeaning(const ColumnSurvey& column, Matching matching, bool labels);

/// Says which different spellings are one category, or which nearly equal ones are two.
std::optional<Message> noteOnSpellings(const ColumnSurvey& column, const ColumnMeaning& meaning);

}  // namespace bochner
