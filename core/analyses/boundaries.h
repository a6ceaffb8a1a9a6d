#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The curves along which the winner changes: the column with the highest score or, for a single
/// column, its sign. Row i + j·width holds the scores of node (i, j) of a lattice that spans
/// `window`. Each stretch of boundary is traced once, and scores are linear between nodes.
std::vector<Polyline> traceBoundaries(const Matrix& scores, Index width, const Box& window);

}  // namespace bochner
