#pragma once

#include "core/features/float_features.h"

namespace bochner {

/// Computes Zᵀy, and SᵀS as an estimate of ZᵀZ, in one pass over the rows. Each row of the sketch S
/// is the sum of `groupRows` consecutive rows of Z, each with a random sign (Clarkson and Woodruff
/// 2013). Unlike a sample of the rows, it misses no rare row. The rows must be shuffled, as rare
/// ones that are alike could cancel if they fell in one group.
NormalEquations countSketch(const FloatFeatures& features, const Matrix& targets, Index groupRows,
                            const Execution& execution);

}  // namespace bochner
