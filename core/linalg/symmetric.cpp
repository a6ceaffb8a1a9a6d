#include "core/linalg/symmetric.h"

#include <utility>
#include <vector>

#include "core/linalg/blas.h"

namespace bochner {
namespace {

Index copyTile(Index size) {
  return size < 2048 ? 128 : 512;
}

}  // namespace

void forEachLowerTile(Index size, Index tileSize, const Execution& execution,
                      const std::function<void(Block, Block)>& task) {
  const Partition blocks{size, tileSize};
  std::vector<std::pair<Block, Block>> tiles;
  for (Index j = 0; j < blocks.count(); ++j) {
    for (Index i = j; i < blocks.count(); ++i) tiles.emplace_back(blocks[i], blocks[j]);
  }
  execution.forEach(std::ssize(tiles),
                    [&](Index i, int) { task(tiles[i].first, tiles[i].second); });
}

Matrix zeroSymmetric(Index size, const Execution& execution) {
  Matrix zero = largeMatrix(size, size);
  forEachLowerTile(size, copyTile(size), execution.quiet(),
                   [&](Block rows, Block columns) { tileOf(zero, rows, columns).setZero(); });
  return zero;
}

void mirror(Matrix& symmetric, const Execution& execution) {
  forEachLowerTile(symmetric.rows(), 128, execution.quiet(), [&](Block down, Block across) {
    for (Index i = down.begin; i < down.end(); ++i) {
      for (Index j = across.begin; j < std::min(across.end(), i); ++j)
        symmetric(j, i) = symmetric(i, j);
    }
  });
}

Matrix copySymmetric(const ConstMatrixRef& symmetric, const Execution& execution) {
  Matrix copy = largeMatrix(symmetric.rows(), symmetric.rows());
  forEachLowerTile(symmetric.rows(), copyTile(symmetric.rows()), execution.quiet(),
                   [&](Block rows, Block columns) {
                     tileOf(copy, rows, columns) = tileOf(symmetric, rows, columns);
                   });
  return copy;
}

void addOuterProduct(MatrixRef symmetric, const ConstMatrixRef& panel, double weight,
                     const Execution& execution) {
  // Large tiles repay BLAS's packing; enough of them keep every thread busy.
  constexpr Index kStep = 48;
  const Index size = symmetric.rows();
  const Index tileSize = kStep * std::clamp<Index>(size / (kStep * 2 * execution.threads()), 2, 20);
  forEachLowerTile(size, tileSize, execution, [&](Block rows, Block columns) {
    auto tile = tileOf(symmetric, rows, columns);
    if (rows.begin == columns.begin) {
      blas::square(blas::Product::ABt, rowsOf(panel, rows), tile, weight, 1.0);
    } else {
      blas::multiply(blas::Product::ABt, rowsOf(panel, rows), rowsOf(panel, columns), tile, weight,
                     1.0);
    }
  });
}

}  // namespace bochner
