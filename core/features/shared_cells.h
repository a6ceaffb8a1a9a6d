#pragma once

#include "core/features/cell_design.h"

namespace bochner {

/// Computes ZZᵀu for binning's Z, with the cells laid out to make many such products fast. A cell
/// that holds only one row adds just to the diagonal of ZZᵀ, so it is counted there and otherwise
/// left out. The rows are taken in an `order` that keeps neighbours together, and cells are
/// numbered as that order meets them, so that a cell's sum is still in the cache when its next row
/// comes.
class SharedCells {
 public:
  SharedCells(const CellMatrix& cells, const std::vector<Block>& gridColumns,
              std::vector<std::int32_t> order, const Execution& execution);

  Vector times(const Vector& u, const Execution& execution) const;

 private:
  /// The cell number given to every row that is alone in its cell. That cell's sum is never used.
  static constexpr std::int32_t kLone = 0;

  std::vector<std::int32_t> order_;
  CellMatrix cells_;
  std::vector<std::int32_t> cellCounts_;
  Vector loneCounts_;  ///< For each row, the number of grids in which it is alone in its cell.
};

}  // namespace bochner
