#pragma once

#include <vector>

#include "core/analyses/doubts.h"
#include "core/data/data_source.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// The doubts about a file's columns: a number that stands for missing values, which comes first;
/// a likelier target; an input that gives the target away; and identifiers. The outcome has no name
/// if there is no target.
std::vector<Doubt> doubtsAboutColumns(const Dataset& data, const Outcome& outcome,
                                      const Execution& execution);

/// The doubts about how a file's rows are split: test rows that also train, and rows in time order.
std::vector<Doubt> doubtsAboutSplit(const DataSource& source, const PreparedData& prepared,
                                    const Execution& execution);

}  // namespace bochner
