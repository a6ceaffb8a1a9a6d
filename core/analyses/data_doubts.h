#pragma once

#include <vector>

#include "core/analyses/doubts.h"
#include "core/data/data_source.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// The warnings about a file's columns, in this order: a number that may stand for missing values,
/// a likelier target, an input that gives the target away, and identifiers. If the data has no
/// target, `outcome.name` must be empty.
std::vector<Doubt> doubtsAboutColumns(const Dataset& data, const Outcome& outcome,
                                      const Execution& execution);

}  // namespace bochner
