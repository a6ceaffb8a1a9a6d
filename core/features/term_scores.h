#pragma once

#include <vector>

#include "core/features/family.h"

namespace bochner {

/// Each term's part of the scores of a map of that kernel, as a column. The linear terms of a drawn
/// map share their columns, so the first of them has the part of all.
Matrix termScores(const FeatureMap& map, const Vector& weights, const Kernel& kernel,
                  const Matrix& points, const Execution& execution);

}  // namespace bochner
