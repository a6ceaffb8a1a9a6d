#pragma once

#include "core/data/dataset.h"
#include "core/io/columns/column_cells.h"

namespace bochner {

/// Makes the data set that the report describes, from the rows that are being read. Nothing is
/// guessed here. For a test file or one to predict, the inputs are those of `training`, in its
/// order.
Dataset makeDataset(const Reading& reading, const ImportReport& report,
                    const ImportReport* training = nullptr);

}  // namespace bochner
