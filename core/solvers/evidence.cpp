#include "core/solvers/evidence.h"

#include <numbers>
#include <utility>

#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

/// For each pair of rows, the number that turns Δₘ² (or |Δₘ|) into ∂k/∂log(factor of input m).
Matrix pairSlopes(const KernelTerm& term, const Matrix& x, const Matrix& y) {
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

Evidence& Evidence::operator+=(const Evidence& other) {
  if (values == 0) return *this = other;
  values += other.values;
  misfit += other.misfit;
  logDeterminant += other.logDeterminant;
  misfitSlopes += other.misfitSlopes;
  logDeterminantSlopes += other.logDeterminantSlopes;
  return *this;
}

double Evidence::fitPart() const {
  return -values * (std::log(2 * std::numbers::pi * misfit / values) + 1) / 2;
}

Vector Evidence::slopesOfLogarithm() const {
  return -(values / misfit * misfitSlopes + logDeterminantSlopes) / 2;
}

// ∂(yᵀα) = −αᵀ(∂A)α, and ∂log|A| = tr(A⁻¹∂A).
Evidence evidenceOf(const KernelTerm& term, const Matrix& rows, const Matrix& targets,
                    double lambda, const Execution& execution) {
  constexpr Index kTile = 96;
  const Execution quiet = execution.quiet();
  const Cholesky factor([&] { return kernelMatrix(Kernel({term}), rows, quiet); }, lambda, quiet);
  const Matrix alpha = factor.solve(targets, quiet);
  const Matrix inverse = factor.inverse(quiet);
  const Index inputs = rows.cols();
  const simd::Fold fold = term.recipe().fold;

  // Each band of rows has sums of its own, so that their order does not depend on the threads.
  const Partition bands{rows.rows(), kTile};
  Matrix ofMisfit = Matrix::Zero(inputs + 1, bands.count());
  Matrix ofDeterminant = ofMisfit;
  quiet.forEach(bands.count(), [&](Index task, int) {
    const Index band = bands.count() - 1 - task;
    const Matrix x = rowsOf(rows, bands[band]);
    for (Index other = 0; other <= band; ++other) {
      quiet.checkStop();
      const Matrix y = rowsOf(rows, bands[other]);
      const Matrix slopes = 2 * pairSlopes(term, x, y);
      const auto add = [&](Matrix weights, Matrix& sums) {
        if (other == band) weights.triangularView<Eigen::Upper>().setZero();
        weights.array() *= slopes.array();
        simd::weighPairs(fold, simd::viewOf(x), simd::viewOf(y),
                         simd::viewOf(std::as_const(weights)), sums.col(band).data());
      };
      Matrix outer(x.rows(), y.rows());
      blas::multiply(blas::Product::ABt, rowsOf(alpha, bands[band]), rowsOf(alpha, bands[other]),
                     outer);
      add(std::move(outer), ofMisfit);
      add(tileOf(inverse, bands[band], bands[other]), ofDeterminant);
    }
  });
  ofMisfit(inputs, 0) = lambda * alpha.squaredNorm();
  ofDeterminant(inputs, 0) = lambda * inverse.trace();
  const auto outputs = static_cast<double>(targets.cols());
  return {static_cast<double>(targets.size()), alpha.cwiseProduct(targets).sum(),
          outputs * factor.logDeterminant(), -ofMisfit.rowwise().sum(),
          outputs * ofDeterminant.rowwise().sum()};
}

double evidenceWork(Index rows, Index inputs, Index outputs) {
  const auto n = static_cast<double>(rows);
  return n * n *
         (1.2 * n + 12 * static_cast<double>(inputs) + 4 * static_cast<double>(outputs) + 440);
}

}  // namespace bochner
