#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/features/design.h"
#include "core/linalg/rows.h"

namespace bochner {

class SharedCells;

/// Row i, column g: the number of the cell of grid g that holds row i.
using CellMatrix = MatrixOf<std::int32_t>;

/// The lower triangle of the share of grids in which row i of `a` and row j of `b` have one cell.
Matrix sharedCellFractions(const CellMatrix& a, const CellMatrix& b, const Execution& execution);

/// Rows that share their cell in every grid have one row of Z between them.
struct DistinctRows {
  std::vector<Index> firsts;
  std::vector<double> counts;
};

/// Absent if there are over `most`.
std::optional<DistinctRows> distinctRows(const CellMatrix& cells, Index most,
                                         const Execution& execution);

/// Binning's sparse Z. A row has √(1/D) in one column per grid, so only cell numbers are stored.
class CellDesign final : public Design {
 public:
  /// Grid g owns the columns `gridColumns[g]`. Only innerProductsTimes() reads the rows' `inputs`.
  CellDesign(CellMatrix cells, std::vector<Block> gridColumns, Rows inputs);

  Index rows() const override { return cells_.rows(); }
  Index columns() const override { return gridColumns_.back().end(); }
  Matrix times(const Matrix& w, const Execution& execution) const override;
  Matrix transposeTimes(const Matrix& u, const Execution& execution) const override;
  Vector innerProductsTimes(const Vector& u, const Execution& execution) const override;
  NormalProduct normalProduct(const Execution& execution) const override;
  NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                  const Execution& execution) const override;
  Matrix innerProducts(const Execution& execution) const override;
  DesignCosts costs() const override;

  static DesignCosts costsOf(double rows, double grids, double columns);

 private:
  Index grids() const { return cells_.cols(); }
  double entry() const;

  CellMatrix cells_;
  std::vector<Block> gridColumns_;
  Rows inputs_;
  mutable std::shared_ptr<const SharedCells>
      shared_;  ///< Made for the first product. There is one caller at a time.
};

}  // namespace bochner
