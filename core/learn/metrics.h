#pragma once

#include <optional>

#include "core/data/prepared_data.h"

namespace bochner {

/// The fraction of classes that differ, or the RMS difference of values. Absent for no rows.
std::optional<double> predictionError(const Vector& predicted, const Vector& actual, Task task);

/// ‖ŷ − y‖/‖y‖. Absent when ‖y‖ is 0.
std::optional<double> relativeError(const Vector& predicted, const Vector& actual);

/// The training rows' commonest class, or their mean; and the test error of always predicting that.
double constantPrediction(const PreparedData& data);
std::optional<double> constantPredictorError(const PreparedData& data);

/// Counts by actual class (row) and predicted class (column). Unknown labels are left out.
Matrix confusionMatrix(const Vector& predicted, const Vector& actual, Index classes);

}  // namespace bochner
