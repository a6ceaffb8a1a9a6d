#pragma once

#include "core/io/columns/column_survey.h"

/// A test file, or one to predict, is read as the training file was.
namespace bochner {

/// The position in `table` of each of the training file's columns, if it is there. Columns are
/// matched by name or, if either file has no names, by position.
std::vector<std::optional<Index>> lineUp(const Table& table, const ImportReport& training);

/// Gives each column the role and the meaning that it had in training, but for what the file shows
/// of its own dates and decimal marks. The target is left out if the options want none. `reading`
/// is left with the rows that have a target, unless the options keep the others.
ImportReport meaningLike(Reading& reading, const ImportReport& training);

/// Throws AmbiguousData for an input that was read so, but is plainly written in another way than
/// in training: categories of which none is known, or fractions where there were percentages.
void requireWrittenAlike(const Reading& reading, const ImportReport& report,
                         const ImportReport& training);

}  // namespace bochner
