#pragma once

#include <optional>

#include "core/features/family.h"
#include "core/training/cost.h"
#include "core/unlabelled/feature_space.h"

namespace bochner {

// Helpers for the analyses that learn from rows with no label.

/// The rows as the method represents them: by its features, or by the exact kernel.
FeatureSpace spaceOf(const FeatureKey& key, const Execution& execution);
/// Predicts the costs of spaceOf(key), without making it.
Forecast forecastSpace(const FeatureKey& key);
/// The work of `count` products of the space's Gram matrix with a matrix of `outputs` columns.
Work productWork(const DesignCosts& design, double count, double outputs);
/// The bytes that the space takes, together with working arrays of `perRow` numbers for each row
/// and output.
double spaceBytes(const Forecast& forecast, double outputs, double perRow);

/// Throws SettingsError if the method's learner needs a label on every row.
void requireRidge(const Method& method);

/// The predicted cost of the workload, if there is a limit and the cost is over it.
std::optional<Cost> costOverLimit(TimeLimit limit, const Workload& workload, int threads);

}  // namespace bochner
