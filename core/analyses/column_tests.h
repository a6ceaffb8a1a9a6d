#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/data/column.h"
#include "core/data/data_settings.h"

namespace bochner {

/// Tests of one column's values, on which the warnings of data_doubts.h rest. NaN is a missing
/// value.

/// The column's least or greatest value, if it looks like a code for a missing value: a number such
/// as −9999 that is far from all the rest.
std::optional<double> likelyMissingMark(std::vector<double> values);

/// Whether one input gives the target away: whether each row's target can be told almost exactly
/// from the other rows that have the same or the nearest value of that input.
bool determines(const std::vector<double>& inputs, bool categorical,
                const std::vector<double>& targets, Task task);

/// Whether nearly every row has a category of its own, or a whole number of its own. Such numbers
/// must also be consecutive, unless the column is `named` like an identifier.
bool identifiesRows(const Column& column, bool named);

/// Whether one of the name's words is among these, which are in lower case.
bool hasWordAmong(const std::string& name, const std::set<std::string>& words);

}  // namespace bochner
