#include "core/processes/evidence_gradient.h"

#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

/// For each pair of rows, the number that turns Δₘ² (or |Δₘ|) into ∂k/∂log(factor of input m).
Matrix pairDerivatives(const KernelTerm& term, const Matrix& x, const Matrix& y) {
  // A central difference serves every decay, and is good to about kStep².
  constexpr double kStep = 1e-4;
  const Recipe recipe = term.recipe();
  const double scale = recipe.scale / term.lengthScale;
  Matrix folded(x.rows(), y.rows());
  simd::foldPairs(recipe.fold, simd::viewOf(x), simd::viewOf(y), scale, simd::viewOf(folded));
  Matrix above = (1 + kStep) * folded;
  Matrix below = (1 - kStep) * folded;
  recipe.applyDecay(simd::viewOf(above));
  recipe.applyDecay(simd::viewOf(below));
  const double chain = recipe.fold == simd::Fold::SumOfSquares ? 2 * scale * scale : scale;
  return chain / (2 * kStep) * (above - below).array() / (folded.array() + 1e-300);
}

}  // namespace

EvidenceGradient& EvidenceGradient::operator+=(const EvidenceGradient& other) {
  if (evidence.values == 0) return *this = other;
  evidence.values += other.evidence.values;
  evidence.misfit += other.evidence.misfit;
  evidence.logDeterminant += other.evidence.logDeterminant;
  ofMisfit += other.ofMisfit;
  ofLogDeterminant += other.ofLogDeterminant;
  return *this;
}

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

EvidenceGradient evidenceByInputs(const KernelTerm& term, const Matrix& rows, const Matrix& targets,
                                  double lambda, const Execution& execution) {
  const auto derivative = [&](const WeightedTile& tile, Matrix& sums) {
    const Matrix ofPairs = pairDerivatives(term, tile.x, tile.y);
    for (Index w = 0; const Matrix& weights : tile.weights) {
      const Matrix weighted = weights.cwiseProduct(ofPairs);
      simd::addWeightedDifferences(term.recipe().fold, simd::viewOf(tile.x), simd::viewOf(tile.y),
                                   simd::viewOf(weighted), sums.col(w++).data());
    }
  };
  return evidenceGradient(Kernel({term}), rows, targets, lambda, rows.cols(), derivative,
                          execution);
}

double evidenceWork(Index rows, Index inputs, Index outputs) {
  const auto n = static_cast<double>(rows);
  return n * n *
         (1.2 * n + 12 * static_cast<double>(inputs) + 4 * static_cast<double>(outputs) + 440);
}

}  // namespace bochner
