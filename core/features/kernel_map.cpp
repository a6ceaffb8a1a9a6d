#include "core/features/kernel_map.h"

#include <utility>
#include <vector>

#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {

Matrix kernelMatrix(const Kernel& kernel, const Rows& rows, const Execution& execution) {
  Matrix values = largeMatrix(rows.rows(), rows.rows());
  forEachLowerTile(
      rows.rows(), kernel.tileSide(rows), execution.quiet(), [&](Block down, Block across) {
        // Rows with few inputs are copied, as a compact copy stays in the cache.
        constexpr Index kMostCopiedInputs = 128;
        const Rows left = rows.block(down);
        const bool copies = down.begin != across.begin && rows.cols() <= kMostCopiedInputs;
        kernel.evaluate(copies ? OwnedRows(left) : left, rows.block(across),
                        tileOf(values, down, across));
      });
  return values;
}

Matrix kernelValues(const Kernel& kernel, const Rows& x, const Rows& y,
                    const Execution& execution) {
  Matrix values(x.rows(), y.rows());
  const Partition down{x.rows(), kernel.tileSide(x)};
  const Partition across{y.rows(), kernel.tileSide(y)};
  execution.quiet().forEach(down.count() * across.count(), [&](Index tile, int) {
    const Block left = down[tile % down.count()];
    const Block right = across[tile / down.count()];
    kernel.evaluate(x.block(left), y.block(right), tileOf(values, left, right));
  });
  return values;
}

KernelMap::KernelMap(Kernel kernel, const Rows& centres)
    : kernel_(std::move(kernel)), centres_(centres) {}

void KernelMap::features(const Rows& rows, Index firstColumn, MatrixRef out) const {
  kernel_.evaluate(rows, centres_.block({firstColumn, out.cols()}), out);
}

DesignCosts KernelMap::costs(const Rows& rows) const {
  return denseCosts(rows.rows(), static_cast<double>(columns()), kernel_.flopsPerValue(rows));
}

// When no input changes along both axes of the plane, a separable kernel is a product of one factor
// for each axis, and the scores are the matrix product K_across·diag(w)·K_upᵀ.
Matrix KernelMap::applyOnPlane(const Plane& plane, const Matrix& weights,
                               const Execution& execution) const {
  if (!kernel_.separable() || !plane.alongInputs() || centres_.isSparse()) {
    return DenseMap::applyOnPlane(plane, weights, execution);
  }
  std::vector<Index> rising;
  std::vector<Index> others;
  for (Index m = 0; m < plane.up.size(); ++m) (plane.up(m) != 0 ? rising : others).push_back(m);
  const Matrix across = plane.acrossParts()(Eigen::all, others);
  const Matrix up = (plane.upParts().rowwise() + plane.origin)(Eigen::all, rising);

  Matrix scores = Matrix::Zero(plane.size(), weights.cols());
  const Partition panels{columns(), 256};
  for (Index p = 0; p < panels.count(); ++p) {
    const DenseRows centres = centres_.block(panels[p]).dense();
    const Matrix acrossFactor = kernel_(across, centres(Eigen::all, others));
    const Matrix upFactor = kernel_(up, centres(Eigen::all, rising));
    execution.quiet().forEach(weights.cols(), [&](Index output, int) {
      const Matrix weighted = acrossFactor * rowsOf(weights, panels[p]).col(output).asDiagonal();
      Eigen::Map<Matrix> lattice(scores.col(output).data(), across.rows(), up.rows());
      blas::multiply(blas::Product::ABt, weighted, upFactor, lattice, 1.0, 1.0);
    });
  }
  return scores;
}

}  // namespace bochner
