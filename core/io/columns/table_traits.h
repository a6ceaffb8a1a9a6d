#pragma once

#include "core/data/dataset.h"

namespace bochner {

/// Finds a table's traits. `keptInputs` are the inputs that the user asked for by name, which are
/// never taken to name groups. A column of subjects that has too few to split gets a note.
Traits findTraits(const Dataset& data, const std::set<std::string>& keptInputs,
                  std::vector<Message>& notes);

/// A note, if more rows of a test file are also training rows than chance would make them.
std::optional<Message> noteOnSharedRows(const Dataset& data, const Dataset& test);

}  // namespace bochner
