#pragma once

#include "core/base/execution.h"
#include "core/data/dataset.h"
#include "core/io/cells/table.h"

namespace bochner {

/// Gives each column a role, unless the options do, and makes the data set. Whatever is left out,
/// converted or missing goes into its notes. `report` gets the roles even if this throws.
Dataset makeDataset(const Table& table, const ImportOptions& options, ImportReport& report,
                    const Execution& execution);

/// For a test file, or one to predict: the training file's inputs, in its order and read as they
/// were read there. Columns are matched by name or, if either file has none, by position.
Dataset makeDatasetLike(const Table& table, const ImportOptions& options,
                        const ImportReport& training, const Execution& execution);

}  // namespace bochner
