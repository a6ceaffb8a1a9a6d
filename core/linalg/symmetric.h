#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

/// Symmetric matrices are square, and only their lower triangle is read or written.
namespace bochner {

/// Runs `task` in parallel on the tiles that cover the lower triangle of a square of `size`.
/// Tiles on the diagonal are square.
void forEachLowerTile(Index size, Index tileSize, const Execution& execution,
                      const std::function<void(Block rows, Block columns)>& task);

Matrix zeroSymmetric(Index size, const Execution& execution);
Matrix copySymmetric(const ConstMatrixRef& symmetric, const Execution& execution);
/// Copies the lower triangle into the upper, so that the whole matrix can be read.
void mirror(Matrix& symmetric, const Execution& execution);

/// symmetric ← symmetric + weight·PPᵀ, where P is `panel`.
void addOuterProduct(MatrixRef symmetric, const ConstMatrixRef& panel, double weight,
                     const Execution& execution);

}  // namespace bochner
