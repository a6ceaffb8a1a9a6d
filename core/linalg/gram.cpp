#include "core/linalg/gram.h"

#include <mutex>
#include <vector>

#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

constexpr Index kTileSize = 1024;

class Accumulator {
 public:
  Accumulator(Index columns, Index outputs, const Execution& execution)
      : sum_{zeroSymmetric(columns, execution), Matrix::Zero(columns, outputs)},
        panels_{columns, kTileSize},
        panelLocks_(panels_.count()),
        execution_(execution) {}

  /// Adds zᵀz and zᵀy, using `scratch` for one tile at a time.
  void add(const ConstMatrixRef& z, const ConstMatrixRef& y, Matrix& scratch) {
    for (Index j = 0; j < panels_.count(); ++j) {
      for (Index i = j; i < panels_.count(); ++i) addTile(z, i, j, scratch);
      Matrix product(panels_[j].size, y.cols());
      blas::multiply(blas::Product::AtB, columnsOf(z, panels_[j]), y, product);
      const std::scoped_lock lock(panelLocks_[j]);
      rowsOf(sum_.rightSide, panels_[j]) += product;
    }
  }

  NormalEquations take() { return std::move(sum_); }

 private:
  void addTile(const ConstMatrixRef& z, Index i, Index j, Matrix& scratch) {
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
      tile.col(c).tail(height) += product.col(c).tail(height);
    }
  }

  NormalEquations sum_;
  Partition panels_;
  std::vector<std::mutex> panelLocks_;
  const Execution& execution_;
};

}  // namespace

NormalEquations accumulateNormalEquations(const RowMaker& makeRows, Index columns,
                                          const ConstMatrixRef& targets,
                                          const Execution& execution) {
  // At least 8 blocks to share out, unless they would be too short for BLAS to run well.
  const Index eighth = 16 * (targets.rows() / 128 + 1);
  const Partition blocks{targets.rows(), std::clamp<Index>(eighth, 208, kGramBlockRows)};

  struct Scratch {
    Matrix features;
    Matrix tile;
  };
  std::vector<Scratch> scratches(execution.threads());
  Accumulator accumulator(columns, targets.cols(), execution);
  execution.forEachBlock(blocks, [&](Block rows, int worker) {
    Scratch& scratch = scratches[worker];
    if (scratch.features.size() == 0) {
      const Index side = std::min(columns, kTileSize);
      scratch = {largeMatrix(blocks.blockSize, columns), largeMatrix(side, side)};
    }
    auto z = scratch.features.topRows(rows.size);
    makeRows(rows, z);
    accumulator.add(z, rowsOf(targets, rows), scratch.tile);
  });
  return accumulator.take();
}

}  // namespace bochner
