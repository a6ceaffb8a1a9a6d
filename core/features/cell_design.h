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

/// Entry (i, j) is the share of the grids in which row i of `a` and row j of `b` are in the same
/// cell. Only the lower triangle is computed. With a = b, this is binning's ZZᵀ.
Matrix sharedCellFractions(const CellMatrix& a, const CellMatrix& b, const Execution& execution);

/// Groups of rows that are in the same cell in every grid, and so have identical rows of Z.
struct DistinctRows {
  std::vector<Index> firsts;   ///< The first row of each group.
  std::vector<double> counts;  ///< The number of rows in each group.
};

/// Groups the identical rows of `cells`. The result is absent if there are more than `most` groups.
std::optional<DistinctRows> distinctRows(const CellMatrix& cells, Index most,
                                         const Execution& execution);

/// Binning's sparse Z. A row has √(1/D) in one column per grid, so only cell numbers are stored.
class CellDesign final : public Design {
 public:
  /// Grid g owns the columns `gridColumns[g]`. The rows' `inputs` serve only to put neighbours
  /// together.
  CellDesign(CellMatrix cells, std::vector<Block> gridColumns, Rows inputs);

  Index rows() const override { return cells_.rows(); }
  Index columns() const override { return gridColumns_.back().end(); }
  Matrix times(const Matrix& w, const Execution& execution) const override;
  Matrix transposeTimes(const Matrix& u, const Execution& execution) const override;
  Vector innerProductsTimes(const Vector& u, const Execution& execution) const override;
  DualSystem dualSystem(const Matrix& targets, double lambda,
                        const Execution& execution) const override;
  NormalProduct normalProduct(const Execution& execution) const override;
  NormalEquations normalEquations(const Matrix& targets, Precision precision,
                                  const Execution& execution) const override;
  Matrix innerProducts(const Execution& execution) const override;
  DesignCosts costs() const override;

  static DesignCosts costsOf(double rows, double grids, double columns);

 private:
  Index grids() const { return cells_.cols(); }
  double entry() const;
  const SharedCells& shared(const Execution& execution) const;

  CellMatrix cells_;
  std::vector<Block> gridColumns_;
  Rows inputs_;
  /// The layout that shared() builds at its first call. No lock guards it, so there
  /// must be only one caller at a time.
  mutable std::shared_ptr<const SharedCells> shared_;
};

}  // namespace bochner
