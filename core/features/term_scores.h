#pragma once

#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Splits the scores z(x)·weights of `points` among the terms of `kernel`, for which `map` was
/// made. Column t of the result is the part that comes from term t. In a map of random features the
/// linear terms share their columns, so the first of them gets the part of them all.
Matrix termScores(const FeatureMap& map, const Vector& weights, const Kernel& kernel,
                  const Matrix& points, const Execution& execution);

}  // namespace bochner
