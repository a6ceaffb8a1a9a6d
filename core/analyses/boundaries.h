#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Traces the decision boundaries: the curves along which the winner changes. The winner is the
/// column with the highest score or, for a single column, the score's sign. Row i + j·width of
/// `scores` is node (i, j) of a lattice that spans `window`. Each stretch of boundary is traced
/// once, and scores are interpolated linearly between nodes.
std::vector<Polyline> traceBoundaries(const Matrix& scores, Index width, const Box& window);

}  // namespace bochner
