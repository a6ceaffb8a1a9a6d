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

  const std::vector<std::int32_t>& order() const { return order_; }

  /// (ZZᵀ + λI)u, where u and the result are in order().
  Vector times(const Eigen::Ref<const Vector>& u, double lambda, const Execution& execution) const;

 private:
  /// Cell numbers below this are given in turn to the rows that are alone in their cells, and their
  /// sums are never used. With just one such number, each addition would wait for the last.
  static constexpr std::int32_t kLoneCells = 8;

  std::vector<std::int32_t> order_;
  CellMatrix cells_;
  std::vector<std::int32_t> cellCounts_;
  Vector loneShares_;  ///< For each row, the share of the grids in which it is alone in its cell.
};

}  // namespace bochner
