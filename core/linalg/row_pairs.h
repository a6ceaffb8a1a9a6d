#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"
#include "core/linalg/simd.h"

/// A number for each pair of a row i of x and a row j of y, in out(i, j).
namespace bochner {

/// The fold of their differences, each times `scale`.
void foldPairs(simd::Fold fold, const Rows& x, const Rows& y, double scale, MatrixRef out);

/// factor·xᵢ·yⱼ.
void dotPairs(const Rows& x, const Rows& y, double factor, MatrixRef out);

/// The nominal work of one pair's fold.
double flopsPerFold(simd::Fold fold, const Rows& rows);

/// The side of a square of pairs that is large enough to fold quickly, and yet takes only some
/// tens of milliseconds.
Index pairTileSide(simd::Fold fold, const Rows& rows);

/// The inner products of the rows, were their mean taken from each.
Matrix centredProducts(const Rows& rows, const Execution& execution);

}  // namespace bochner
