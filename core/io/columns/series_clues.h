#pragma once

#include "core/data/dataset.h"

namespace bochner {

/// The column of time that the rows are in order of, oldest or newest first. The table may also be
/// several series on one time axis, one after another. A column whose latest rows cannot be held
/// out gets a note instead.
std::optional<std::string> findTimeColumn(const Dataset& data, std::vector<Message>& notes);

}  // namespace bochner
