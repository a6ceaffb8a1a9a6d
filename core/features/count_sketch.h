#pragma once

#include "core/features/dense_map.h"

namespace bochner {

/// Zᵀy, and SᵀS as an estimate of ZᵀZ, from one pass. A row of S is the sum of a group of Z's rows,
/// each with a random sign (Clarkson and Woodruff 2013). Unlike a sample, it misses no rare row.
/// The rows must be shuffled, as rare ones that are alike would cancel in one group.
NormalEquations countSketch(const DenseMap& map, const Rows& rows, const Matrix& targets,
                            Index groupRows, Precision precision, const Execution& execution);

}  // namespace bochner
