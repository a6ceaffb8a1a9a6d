#pragma once

#include "core/data/dataset.h"

namespace bochner {

/// The column that names subjects, batches or the like, each of which has several rows. New data
/// will have new ones, unlike the values of a category such as a shop or a species. The arguments
/// are those of findTraits().
std::optional<std::string> findGroupColumn(const Dataset& data,
                                           const std::set<std::string>& keptInputs,
                                           std::vector<Message>& notes);

}  // namespace bochner
