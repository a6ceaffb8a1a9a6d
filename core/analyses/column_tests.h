#pragma once

#include <optional>
#include <vector>

#include "core/data/column.h"
#include "core/data/data_settings.h"

namespace bochner {

/// Tests of one column's values, on which the doubts about data rest. NaN is a missing value.

/// A least or greatest value that is a round number far from the rest, as −9999 is.
std::optional<double> likelyMissingMark(std::vector<double> values);

/// Whether each target can be told almost exactly from the other rows with the same or the nearest
/// input.
bool determines(const std::vector<double>& inputs, bool categorical,
                const std::vector<double>& targets, Task task);

/// Whether nearly every row has a category of its own, or a whole number of its own. Such numbers
/// must also be consecutive, unless the column is `named` like an identifier.
bool identifiesRows(const Column& column, bool named);

/// Whether the values never fall, or never rise, and take at least ten steps.
bool runsOneWay(const Numbers& values);

/// The correlation of each value with the next.
double neighbourCorrelation(const Numbers& values);

}  // namespace bochner
