#pragma once

#include "core/data/dataset.h"
#include "core/io/tables/table.h"

namespace bochner {

/// Decides what each column is for, unless the options say, and makes the data set. Whatever is
/// left out, converted or missing goes into its notes, and each role into the table's report.
Dataset takeDataset(Table& table);

/// For a test file: the training file's inputs, in its order and read as they were read there.
Dataset takeDatasetLike(Table& table, const ImportReport& training);

}  // namespace bochner
