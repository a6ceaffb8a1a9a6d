#pragma once

#include <optional>

#include "core/features/family.h"
#include "core/training/cost.h"
#include "core/unlabelled/feature_space.h"

namespace bochner {

// What the analyses that learn from rows with no label share.

/// The rows as the method represents them: by its features, or by the exact kernel.
FeatureSpace spaceOf(const FeatureKey& key, const Execution& execution);
/// The costs of that space.
Forecast forecastSpace(const FeatureKey& key);
/// The work of `count` products with the space, each for that many columns.
Work productWork(const DesignCosts& design, double count, double outputs);
/// The bytes of the space, with `perRow` numbers for each row and output beside it.
double spaceBytes(const Forecast& forecast, double outputs, double perRow);

/// Throws SettingsError if the method's learner needs a label on every row.
void requireRidge(const Method& method);

/// The cost, if it is over the limit.
std::optional<Cost> costOverLimit(TimeLimit limit, const Workload& workload, int threads);

}  // namespace bochner
