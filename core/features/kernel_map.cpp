#include "core/features/kernel_map.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/linalg/blas.h"
#include "core/linalg/row_pairs.h"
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

/// Whether the rows are wide, and each of the kernel's terms is a function of a sum over the
/// inputs.
bool KernelMap::rescoresByParts() const {
  constexpr Index kLeastInputs = 32;
  return centres_.cols() >= kLeastInputs &&
         std::ranges::all_of(kernel_.terms(), [](const KernelTerm& term) {
           return term.shape->recipe != nullptr && !term.directions &&
                  (term.recipe().fold == simd::Fold::SumOfSquares ||
                   term.recipe().fold == simd::Fold::SumOfMagnitudes);
         });
}

// Each term's sums are found once. A change then takes out its inputs' old part, and adds the new.
FeatureMap::Rescorer KernelMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                           const Execution& execution) const {
  if (!rescoresByParts()) return DenseMap::rescorerOf(rows, weights, execution);
  const auto sumsOf = [](const KernelTerm& term, const Rows& x, const Rows& y) {
    Matrix sums(x.rows(), y.rows());
    foldPairs(term.recipe().fold, x, y, term.recipe().scale / term.lengthScale, sums);
    return sums;
  };
  std::vector<Matrix> whole;
  const Partition panels{columns(), kernel_.tileSide(centres_)};
  for (const KernelTerm& term : kernel_.terms()) {
    Matrix& sums = whole.emplace_back(columns(), rows.rows());
    for (Index p = 0; p < panels.count(); ++p) {
      execution.checkStop();
      rowsOf(sums, panels[p]) = sumsOf(term, centres_.block(panels[p]), rows);
    }
  }
  return [this, sumsOf, whole = std::move(whole), rows, weights, execution](const Change& change) {
    const Matrix centres = centres_.columns(change.inputs);
    Matrix scores = Matrix::Zero(std::ssize(change.chosen), weights.cols());
    for (std::size_t t = 0; t < whole.size(); ++t) {
      const KernelTerm& term = kernel_.terms()[t];
      Matrix values = whole[t](Eigen::all, change.chosen);
      if (change.inputs.size > 0) {
        const Matrix old = sumsOf(term, centres, change.before);
        // Taking out an outlier's part would leave only rounding error.
        constexpr double kLargestPart = 1e6;
        if (old.maxCoeff() > kLargestPart)
          return DenseMap::rescorerOf(rows, weights, execution)(change);
        values = (values - old).cwiseMax(0) + sumsOf(term, centres, change.after);
      }
      term.recipe().applyDecay(simd::viewOf(values));
      blas::multiply(blas::Product::AtB, values, weights, scores, term.amplitude * term.amplitude,
                     1.0);
    }
    return scores;
  };
}

Index KernelMap::rowsPerRescorer() const {
  return rescoresByParts() ? rowsInCache(columns()) : DenseMap::rowsPerRescorer();
}

double KernelMap::rescoringCostShare(double changed) const {
  if (!rescoresByParts()) return 1;
  const Matrix bothParts = Matrix::Zero(1, 2 * nearestWhole(changed));
  return kernel_.flopsPerValue(bothParts) / kernel_.flopsPerValue(centres_);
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
