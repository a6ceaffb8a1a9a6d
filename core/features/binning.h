#pragma once

#include "core/linalg/matrix.h"

namespace bochner {

/// Random binning features, stated plainly. A grid has, for each input, a pitch (cell width) δ that
/// is drawn from a distribution set by the kernel, and a shift u that is uniform on [0, δ). The
/// point x lies in the cell ⌊(x − u)/δ⌋, and two points share a cell with probability k(x, y). So
/// the features
///
///   z(x) = √(1/D) in the column of x's cell in each of D grids, and 0 in every other column,
///
/// have E[z(x)·z(y)] = k(x, y). `x` has a row for each point, and `pitches` and `shifts` a row for
/// each grid. GridMap finds the same features faster, and the tests hold it to this function.
Matrix binningFeatures(const Matrix& x, const Matrix& pitches, const Matrix& shifts);

}  // namespace bochner
