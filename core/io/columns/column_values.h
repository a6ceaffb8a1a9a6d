#pragma once

#include "core/data/column.h"
#include "core/io/columns/column_cells.h"

namespace bochner {

/// Turns the cells into values, by their meaning alone. A word that is none of the categories
/// becomes a new one. Throws DataError for a cell that cannot be the number or date that is meant.
Column readColumn(const ColumnCells& cells, const ColumnMeaning& meaning);

}  // namespace bochner
