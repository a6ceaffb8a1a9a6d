#include "core/features/grid_map.h"

#include <cmath>

#include "core/features/cell_design.h"

namespace bochner {

GridMap::GridMap(std::vector<RandomGrid> grids) : grids_(std::move(grids)) {
  Index next = 0;
  for (const RandomGrid& grid : grids_) {
    gridColumns_.push_back({next, grid.occupiedCells()});
    next += grid.occupiedCells();
  }
}

Matrix GridMap::apply(const ConstMatrixRef& rows, const Matrix& weights,
                      const Execution& execution) const {
  Matrix scores = Matrix::Zero(rows.rows(), weights.cols());
  execution.forEachBlock({rows.rows(), kBlockRows}, [&](Block block, int) {
    const BoxedRows boxed(rowsOf(rows, block));
    std::vector<std::int32_t> cells(block.size);
    for (std::size_t g = 0; g < grids_.size(); ++g) {
      execution.checkStop();
      grids_[g].locate(boxed, cells.data());
      for (Index output = 0; output < weights.cols(); ++output) {
        const double* ofGrid = &weights(gridColumns_[g].begin, output);
        double* sums = &scores(block.begin, output);
        for (Index i = 0; i < block.size; ++i) {
          if (cells[i] != RandomGrid::kEmpty) sums[i] += ofGrid[cells[i]];
        }
      }
    }
  });
  return scores / std::sqrt(static_cast<double>(grids_.size()));
}

Matrix GridMap::innerProducts(const ConstMatrixRef& rows, const Execution& execution) const {
  const BoxedRows boxed(rows);
  CellMatrix cells(rows.rows(), grids_.size());
  execution.quiet().forEach(cells.cols(),
                            [&](Index g, int) { grids_[g].locate(boxed, cells.col(g).data()); });
  // Two rows in unoccupied cells share no column.
  const CellMatrix unmatched =
      (cells.array() == RandomGrid::kEmpty).select(cells.array() - 1, cells);
  return sharedCellFractions(cells, unmatched, execution);
}

}  // namespace bochner
