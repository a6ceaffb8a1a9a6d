#include "core/solvers/kernel_preconditioner.h"

#include "core/features/kernel_map.h"
#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr Index kRegressors = 12;
constexpr Index kBlockRows = 256;

/// A larger rank saves steps. This one makes the preconditioner cost about as much as five of them.
Index rankFor(Index rows, double flopsPerValue) {
  return std::min(
      rows,
      std::clamp<Index>(nearestWhole(std::sqrt(0.4 * flopsPerValue * static_cast<double>(rows))),
                        300, 1800));
}

MatrixOf<float> nystroemFactor(const Kernel& kernel, const Rows& rows, double jitter,
                               const Execution& execution) {
  const OwnedRows landmarks(rows.first(rankFor(rows.rows(), kernel.flopsPerValue(rows))));
  const Cholesky among([&] { return kernelMatrix(kernel, landmarks, execution); }, jitter,
                       execution);
  MatrixOf<float> factor = largeMatrix<float>(landmarks.rows(), rows.rows());
  execution.forEachBlock({rows.rows(), kBlockRows}, [&](Block block, int) {
    columnsOf(factor, block) =
        among.whiten(kernel(rows.block(block), landmarks), execution.withThreads(1))
            .transpose()
            .cast<float>();
  });
  return factor;
}

}  // namespace

KernelPreconditioner::KernelPreconditioner(const Kernel& kernel, const Rows& rows,
                                           const KernelTiles& tiles, double lambda,
                                           const Execution& execution)
    : regressions_(rows.rows()) {
  const Execution quiet = execution.quiet();
  // F is held in single precision, whose rounding the ridge must exceed.
  const double ridge = std::max(lambda, 2e-5 * kernel.diagonal(rows.first(64)).maxCoeff());
  factor_ = nystroemFactor(kernel, rows, 1e-3 * ridge, quiet);
  execution.report(0.3);
  std::vector<std::vector<Index>> neighbours = tiles.nearestEarlierRows(kRegressors, quiet);
  execution.report(0.6);

  // With C = LLᵀ the block of R on a row and its neighbours, the row's weights are the last row of
  // L⁻¹. Returns the row's column of FBᵀ.
  const auto regress = [&](Index row) -> Vector {
    auto& [near, weights] = regressions_[row] = {std::move(neighbours[row]), {}};
    near.push_back(row);
    const Index size = std::ssize(near);
    const MatrixOf<float> columns = factor_(Eigen::all, near);
    MatrixOf<float> explained(size, size);
    blas::multiply(blas::Product::AtB, columns, columns, explained);
    const OwnedRows own = picked(rows, near);
    Matrix residual = kernel(own, own) - explained.cast<double>();
    residual.diagonal().array() += ridge;
    weights = Vector::Unit(size, size - 1);
    // If rounding has spoilt the block, the row is regressed on none of its neighbours.
    const double variance = std::max(residual(size - 1, size - 1), ridge);
    if (blas::factor(residual)) {
      blas::solveTriangular(blas::Solve::LeftLt, residual, weights);
    } else {
      weights /= std::sqrt(variance);
    }
    return columns.cast<double>() * weights;
  };
  Matrix gram = zeroSymmetric(factor_.rows(), quiet);
  const Partition panels{rows.rows(), 4 * kBlockRows};
  for (Index p = 0; p < panels.count(); ++p) {
    Matrix panel(factor_.rows(), panels[p].size);
    quiet.forEach(panel.cols(), [&](Index k, int) { panel.col(k) = regress(panels[p].begin + k); });
    addOuterProduct(gram, panel, 1, quiet);
  }
  inner_.emplace([&] { return gram; }, 1, quiet);
}

Matrix KernelPreconditioner::timesResidualInverse(const Matrix& v) const {
  Matrix product = Matrix::Zero(v.rows(), v.cols());
  for (Index c = 0; c < v.cols(); ++c) {
    for (const auto& [near, weights] : regressions_) {
      double error = 0;
      for (Index k = 0; k < weights.size(); ++k) error += weights(k) * v(near[k], c);
      for (Index k = 0; k < weights.size(); ++k) product(near[k], c) += weights(k) * error;
    }
  }
  return product;
}

// By Woodbury's identity, with P = BᵀB: M⁻¹ = P − PFᵀ(I + FPFᵀ)⁻¹FP. The two terms nearly cancel,
// so the products with F are taken in double.
Matrix KernelPreconditioner::solve(const Matrix& v, const Execution& execution) const {
  const Execution quiet = execution.quiet();
  const Matrix local = timesResidualInverse(v);
  const Partition blocks{v.rows(), kBlockRows / 4};
  Matrix broad = Matrix::Zero(factor_.rows(), v.cols());
  for (Index b = 0; b < blocks.count(); ++b) {
    const Matrix columns = columnsOf(factor_, blocks[b]).cast<double>();
    blas::multiply(blas::Product::AB, columns, rowsOf(local, blocks[b]), broad, 1.0, 1.0);
  }
  broad = inner_.value().solve(std::move(broad), quiet);
  Matrix explained(v.rows(), v.cols());
  quiet.forEachBlock(blocks, [&](Block block, int) {
    const Matrix columns = columnsOf(factor_, block).cast<double>();
    blas::multiply(blas::Product::AtB, columns, broad, rowsOf(explained, block));
  });
  return local - timesResidualInverse(explained);
}

double KernelPreconditioner::work(Index rows, double flopsPerValue) {
  const auto rank = static_cast<double>(rankFor(rows, flopsPerValue));
  const double pairs = (kRegressors + 1) * (kRegressors + 1);
  return static_cast<double>(rows) *
         (rank * (2.5 * rank + 3 * pairs) + (rank + 3 * pairs) * flopsPerValue);
}

double KernelPreconditioner::bytes(Index rows, double flopsPerValue) {
  const auto rank = static_cast<double>(rankFor(rows, flopsPerValue));
  return static_cast<double>(rows) * (sizeof(float) * rank + 32 * kRegressors) +
         sizeof(double) * rank * (3 * rank + 4 * kBlockRows);
}

}  // namespace bochner
