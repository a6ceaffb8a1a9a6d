#include "core/processes/evidence_gradient.h"

#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {

Vector EvidenceGradient::ofLogarithm() const {
  return -(evidence.values / evidence.misfit * ofMisfit + ofLogDeterminant) / 2;
}

EvidenceGradient evidenceGradient(const Kernel& kernel, const ConstMatrixRef& rows,
                                  const Matrix& targets, double lambda, Index parameters,
                                  const TileDerivative& derivative, const Execution& execution) {
  constexpr Index kTile = 96;
  const Execution quiet = execution.quiet();
  const Cholesky factor([&] { return kernelMatrix(kernel, rows, quiet); }, lambda, quiet);
  const Matrix alpha = factor.solve(targets, quiet);
  const Matrix inverse = factor.inverse(quiet);

  // Each band of rows has sums of its own, so that their order does not depend on the threads.
  const Partition bands{rows.rows(), kTile};
  std::vector<Matrix> sums(bands.count(), Matrix::Zero(parameters + 1, 2));
  quiet.forEach(bands.count(), [&](Index task, int) {
    const Index band = bands.count() - 1 - task;
    for (Index other = 0; other <= band; ++other) {
      quiet.checkStop();
      WeightedTile tile{rowsOf(rows, bands[band]), rowsOf(rows, bands[other]), {}};
      auto& [outer, ofInverse] = tile.weights;
      outer.resize(tile.x.rows(), tile.y.rows());
      blas::multiply(blas::Product::ABt, rowsOf(alpha, bands[band]), rowsOf(alpha, bands[other]),
                     outer);
      ofInverse = tileOf(inverse, bands[band], bands[other]);
      // K is symmetric, so half of it is summed, and the sum is doubled afterwards.
      if (other == band) {
        for (Matrix& weights : tile.weights) {
          weights.triangularView<Eigen::StrictlyUpper>().setZero();
          weights.diagonal() /= 2;
        }
      }
      derivative(tile, sums[band]);
    }
  });
  Matrix total = Matrix::Zero(parameters + 1, 2);
  for (const Matrix& part : sums) total += 2 * part;
  total.row(parameters) << lambda * alpha.squaredNorm(), lambda * inverse.trace();
  const auto outputs = static_cast<double>(targets.cols());
  return {{static_cast<double>(targets.size()), alpha.cwiseProduct(targets).sum(),
           outputs * factor.logDeterminant()},
          -total.col(0),
          outputs * total.col(1)};
}

}  // namespace bochner
