#pragma once

#include "core/io/columns/column_survey.h"

/// A test file, or one to predict, is read as the training file was.
namespace bochner {

/// For each of the training file's columns, its position in `table`, if it is there. Columns are
/// matched by name or, if either file has no names, by position.
std::vector<std::optional<Index>> lineUp(const Table& table, const ImportReport& training);

/// Gives each column the role and the meaning that it had in training, except that the file's own
/// order of dates and decimal marks are respected. The target is left out if the options want none.
/// `reading` is narrowed to the rows that have a target, unless the options keep the others.
ImportReport meaningFromTraining(Reading& reading, const ImportReport& training);

/// Checks a `report` from meaningFromTraining(). Throws AmbiguousData for an input that is plainly
/// written differently from training: categories of which none is known, or fractions where there
/// were percentages.
void requireWrittenAlike(const Reading& reading, const ImportReport& report,
                         const ImportReport& training);

}  // namespace bochner
