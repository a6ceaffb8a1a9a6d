#include "core/linalg/gram.h"

#include <cmath>
#include <limits>
#include <mutex>
#include <type_traits>
#include <vector>

#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr Index kTileSize = 1024;

template <class Real>
class Accumulator {
 public:
  Accumulator(Index columns, Index outputs, const Execution& execution)
      : sum_{zeroSymmetric(columns, execution), Matrix::Zero(columns, outputs)},
        panels_{columns, kTileSize},
        panelLocks_(panels_.count()),
        execution_(execution) {}

  /// Adds zᵀz and zᵀy, using `scratch` for one tile at a time.
  void add(const ConstRefOf<Real>& z, const MatrixOf<Real>& y, MatrixOf<Real>& scratch) {
    for (Index j = 0; j < panels_.count(); ++j) {
      for (Index i = j; i < panels_.count(); ++i) addTile(z, i, j, scratch);
      MatrixOf<Real> product(panels_[j].size, y.cols());
      blas::multiply(blas::Product::AtB, columnsOf(z, panels_[j]), y, product);
      const std::scoped_lock lock(panelLocks_[j]);
      rowsOf(sum_.rightSide, panels_[j]) += product.template cast<double>();
    }
  }

  NormalEquations take() { return std::move(sum_); }

 private:
  void addTile(const ConstRefOf<Real>& z, Index i, Index j, MatrixOf<Real>& scratch) {
    execution_.checkStop();
    const Block rows = panels_[i];
    const Block columns = panels_[j];
    auto product = scratch.topLeftCorner(rows.size, columns.size);
    if (i == j) {
      blas::square(blas::Product::AtB, columnsOf(z, rows), product);
    } else {
      blas::multiply(blas::Product::AtB, columnsOf(z, rows), columnsOf(z, columns), product);
    }
    const std::scoped_lock lock(panelLocks_[j]);
    auto tile = tileOf(sum_.gram, rows, columns);
    for (Index c = 0; c < columns.size; ++c) {
      const Index height = i == j ? rows.size - c : rows.size;
      tile.col(c).tail(height) += product.col(c).tail(height).template cast<double>();
    }
  }

  NormalEquations sum_;
  Partition panels_;
  std::vector<std::mutex> panelLocks_;
  const Execution& execution_;
};

/// A block's entries are about as large as its diagonal, and each is off by a few ε of that. Such
/// errors add in quadrature, over the blocks and along a row.
double singlePrecisionRounding(const Matrix& gram, Index blocks) {
  constexpr double kEntryError = 2 * std::numeric_limits<float>::epsilon();
  return kEntryError * gram.diagonal().norm() / std::sqrt(static_cast<double>(blocks));
}

}  // namespace

template <class Real>
NormalEquations accumulateNormalEquations(const RowMaker<Real>& makeRows, Index columns,
                                          const ConstMatrixRef& targets,
                                          const Execution& execution) {
  // At least 8 blocks to share out, unless they would be too short for BLAS to run well.
  const Index eighth = 16 * (targets.rows() / 128 + 1);
  const Partition blocks{targets.rows(), std::clamp<Index>(eighth, 208, kGramBlockRows)};

  struct Scratch {
    MatrixOf<Real> features;
    MatrixOf<Real> tile;
  };
  std::vector<Scratch> scratches(execution.threads());
  // Targets may lie outside a float's range.
  const double unit = std::max(targets.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  Accumulator<Real> accumulator(columns, targets.cols(), execution);
  execution.forEachBlock(blocks, [&](Block rows, int worker) {
    Scratch& scratch = scratches[worker];
    if (scratch.features.size() == 0) {
      const Index side = std::min(columns, kTileSize);
      scratch = {largeMatrix<Real>(blocks.blockSize, columns), largeMatrix<Real>(side, side)};
    }
    auto z = scratch.features.topRows(rows.size);
    makeRows(rows, z);
    accumulator.add(z, (rowsOf(targets, rows) / unit).template cast<Real>(), scratch.tile);
  });

  NormalEquations equations = accumulator.take();
  equations.rightSide *= unit;
  if constexpr (std::is_same_v<Real, float>) {
    equations.rounding = singlePrecisionRounding(equations.gram, blocks.count());
  }
  return equations;
}

// With Z = Y + 1cᵀ and s = Yᵀ1, ZᵀZ = YᵀY + hcᵀ + chᵀ, where h = s + nc/2.
NormalEquations accumulateAboutMeans(const MatrixOf<float>& z, const ConstMatrixRef& targets,
                                     const Execution& execution) {
  const Index columns = z.cols();
  const Eigen::RowVectorXf means = z.topRows(std::min<Index>(z.rows(), 256)).colwise().mean();
  const auto makeCentred = [&](Block rows, RefOf<float> out) {
    for (Index j = 0; j < columns; ++j) out.col(j) = rowsOf(z, rows).col(j).array() - means(j);
  };
  const RowVector units =
      targets.cwiseAbs().colwise().maxCoeff().cwiseMax(std::numeric_limits<double>::min());
  Matrix withOnes(targets.rows(), targets.cols() + 1);
  withOnes << targets.array().rowwise() / units.array(), Vector::Ones(targets.rows());
  NormalEquations sums =
      accumulateNormalEquations<float>(makeCentred, columns, withOnes, execution);

  const Vector c = means.cast<double>();
  const Vector h = sums.rightSide.col(targets.cols()) + static_cast<double>(targets.rows()) / 2 * c;
  for (Index j = 0; j < columns; ++j)
    sums.gram.col(j).tail(columns - j) += c(j) * h.tail(columns - j) + h(j) * c.tail(columns - j);
  sums.rightSide =
      (sums.rightSide.leftCols(targets.cols()) * units.asDiagonal() + c * targets.colwise().sum())
          .eval();
  return sums;
}

template NormalEquations accumulateNormalEquations(const RowMaker<float>&, Index,
                                                   const ConstMatrixRef&, const Execution&);
template NormalEquations accumulateNormalEquations(const RowMaker<double>&, Index,
                                                   const ConstMatrixRef&, const Execution&);

}  // namespace bochner
