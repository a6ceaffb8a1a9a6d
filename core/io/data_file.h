#pragma once

#include <filesystem>

#include "core/base/execution.h"
#include "core/data/dataset.h"

namespace bochner {

/// Reads a comma-separated file whose last column is the target, of numbers or text, and whose
/// other columns are numbers. Throws DataError, naming the line and the cause.
Dataset readDataFile(const std::filesystem::path& path, const Execution& execution);

/// Throws DataError unless `test` has the inputs of `train`.
void requireSameInputs(const Dataset& train, const Dataset& test);

}  // namespace bochner
