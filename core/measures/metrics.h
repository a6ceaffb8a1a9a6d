#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/data/prepared_data.h"
#include "core/model/model.h"

namespace bochner {

/// A way to measure predictions. The error is the share of classes that are wrong, or the RMSE.
enum class Metric { Error, Mae, R2, BalancedError, Auc, LogLoss };
constexpr std::array kMetrics{Metric::Error,         Metric::Mae, Metric::R2,
                              Metric::BalancedError, Metric::Auc, Metric::LogLoss};
constexpr std::array<std::string_view, 6> kMetricIds{"error",          "mae", "r2",
                                                     "balanced-error", "auc", "log-loss"};

inline std::string_view idOf(Metric metric) {
  return kMetricIds.at(static_cast<std::size_t>(metric));
}
/// "balanced error", "RMSE".
std::string nameOf(Metric metric, Task task);
bool appliesTo(Metric metric, const Outcome& outcome);

/// R² and AUC are 1 less a loss, and the others are losses.
inline bool isGain(Metric metric) {
  return metric == Metric::R2 || metric == Metric::Auc;
}
/// Turns a metric's value into its loss, and its loss into its value.
inline double flipped(Metric metric, double value) {
  return isGain(metric) ? 1 - value : value;
}

/// A metric's value. Where it has neither that nor a reason, it does not apply.
struct Measurement {
  std::optional<double> value{};
  std::string_view whyUndefined{};
};

/// A label that training lacks is a class that is always missed, except that AUC and log loss leave
/// its rows out. Log loss applies only if there are probabilities.
Measurement measurementOf(Metric metric, const Predictions& predicted, const Vector& actual,
                          const Outcome& outcome);

/// Every metric's measurement of the same predictions.
class Measures {
 public:
  Measures() = default;
  Measures(const Predictions& predicted, const Vector& actual, const Outcome& outcome);

  Measurement& operator[](Metric metric) { return all_.at(static_cast<std::size_t>(metric)); }
  const Measurement& operator[](Metric metric) const {
    return all_.at(static_cast<std::size_t>(metric));
  }

 private:
  std::array<Measurement, kMetrics.size()> all_{};
};

/// Each row's part in a metric that is defined, and is not the RMSE. Their mean is the loss, and
/// their spread gives its standard error; for AUC, that is DeLong's.
Vector rowLosses(Metric metric, const Predictions& predicted, const Vector& actual);

/// The fraction of classes that differ, or the RMS difference of values. Absent for no rows.
std::optional<double> predictionError(const Vector& predicted, const Vector& actual, Task task);

/// ‖ŷ − y‖/‖y‖. Absent when ‖y‖ is 0.
std::optional<double> relativeError(const Vector& predicted, const Vector& actual);

/// The share of the labelled training rows that each class has.
RowVector classShares(const PreparedData& data);

/// The training rows' commonest class, or their mean; and the test error of always predicting that.
double constantPrediction(const PreparedData& data);
std::optional<double> constantPredictorError(const PreparedData& data);

/// Counts by actual class (row) and predicted class (column). Unknown labels are left out.
Matrix confusionMatrix(const Vector& predicted, const Vector& actual, Index classes);

}  // namespace bochner
