#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"
#include "core/linalg/simd.h"

/// Functions of every pair of rows. The result for row i of x and row j of y goes in out(i, j).
namespace bochner {

/// out(i, j) ← the sum or product over the inputs that `fold` names, of the differences
/// scale·(xᵢ − yⱼ). For example, SumOfSquares gives scale²·‖xᵢ − yⱼ‖².
void foldPairs(simd::Fold fold, const Rows& x, const Rows& y, double scale, MatrixRef out);

/// out(i, j) ← factor·(xᵢ·yⱼ).
void dotPairs(const Rows& x, const Rows& y, double factor, MatrixRef out);

/// The nominal flops that foldPairs() takes for one pair of rows like these.
double flopsPerFold(simd::Fold fold, const Rows& rows);

/// How many rows of x and of y to give foldPairs() at once: enough for it to run efficiently, yet
/// few enough that a call takes only some tens of milliseconds.
Index pairTileSide(simd::Fold fold, const Rows& rows);

/// The matrix of inner products (xᵢ − x̄)·(xⱼ − x̄), where x̄ is the mean of the rows.
Matrix centredProducts(const Rows& rows, const Execution& execution);

}  // namespace bochner
