#pragma once

#include "core/features/cell_design.h"

namespace bochner {

/// ZZᵀ for binning's Z, laid out for many products. A cell that holds one row only adds to the
/// diagonal, and is left out. The rows are taken in an order that keeps neighbours together, and
/// cells are numbered as that order meets them, so that a cell's sum is still in the cache when its
/// next row comes.
class SharedCells {
 public:
  SharedCells(const CellMatrix& cells, const std::vector<Block>& gridColumns,
              std::vector<std::int32_t> order, const Execution& execution);

  Vector times(const Vector& u, const Execution& execution) const;

 private:
  /// The one cell that all of a grid's lone rows are put in. Its sum is never read.
  static constexpr std::int32_t kLone = 0;

  std::vector<std::int32_t> order_;
  CellMatrix cells_;
  std::vector<std::int32_t> cellCounts_;
  Vector loneCounts_;  ///< For each row, the grids in which it is alone.
};

}  // namespace bochner
