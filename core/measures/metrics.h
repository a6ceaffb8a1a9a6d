#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/data/prepared_data.h"
#include "core/model/model.h"

namespace bochner {

/// A way to measure predictions. `Error` is the share of rows that are misclassified or, for a
/// regression, the root mean squared error (RMSE).
enum class Metric { Error, Mae, R2, BalancedError, Auc, LogLoss };
constexpr std::array kMetrics{Metric::Error,         Metric::Mae, Metric::R2,
                              Metric::BalancedError, Metric::Auc, Metric::LogLoss};
constexpr std::array<std::string_view, 6> kMetricIds{"error",          "mae", "r2",
                                                     "balanced-error", "auc", "log-loss"};

inline std::string_view idOf(Metric metric) {
  return kMetricIds.at(static_cast<std::size_t>(metric));
}
/// The metric's name for display, such as "balanced error" or "RMSE".
std::string nameOf(Metric metric, Task task);
bool appliesTo(Metric metric, const Outcome& outcome);

/// Whether more is better, as for R² and AUC. The other metrics are losses.
inline bool higherIsBetter(Metric metric) {
  return metric == Metric::R2 || metric == Metric::Auc;
}
/// Turns a metric's value into a loss, or that loss back into the value: 1 − value for R² and AUC,
/// and the value itself for the others.
inline double flipped(Metric metric, double value) {
  return higherIsBetter(metric) ? 1 - value : value;
}

/// A metric's value, or the reason why it is undefined on these rows. If it has neither, the metric
/// does not apply.
struct Measurement {
  std::optional<double> value{};
  std::string_view whyUndefined{};
  /// A 95% interval for its value on new data. Only a measurement of test rows has one.
  std::optional<Interval> interval{};
};

/// Measures predictions against the `actual` targets. A label that the training rows lack counts as
/// a class that is always missed, except that AUC and log loss leave its rows out. Log loss applies
/// only if there are probabilities.
Measurement measurementOf(Metric metric, const Predictions& predicted, const Vector& actual,
                          const Outcome& outcome);

/// Every metric's measurement of the same predictions.
class Measures {
 public:
  Measures() = default;
  Measures(const Predictions& predicted, const Vector& actual, const Outcome& outcome);
  /// The measures of predictions of the first test rows, each with its interval.
  static Measures ofTestRows(const Predictions& predicted, const PreparedData& data);

  Measurement& operator[](Metric metric) { return all_.at(static_cast<std::size_t>(metric)); }
  const Measurement& operator[](Metric metric) const {
    return all_.at(static_cast<std::size_t>(metric));
  }

 private:
  std::array<Measurement, kMetrics.size()> all_{};
};

/// Each row's contribution to a metric's loss. The mean of these is the loss, and their spread
/// gives its standard error (DeLong's, for AUC). The metric must be defined on these rows, and must
/// not be the RMSE.
Vector rowLosses(Metric metric, const Predictions& predicted, const Vector& actual);

/// The share of rows that are misclassified or, for a regression, the RMSE. Absent if there are no
/// rows.
std::optional<double> predictionError(const Vector& predicted, const Vector& actual, Task task);

/// ‖ŷ − y‖/‖y‖. Absent when ‖y‖ is 0.
std::optional<double> relativeError(const Vector& predicted, const Vector& actual);

/// The share of the labelled training rows that each class has.
RowVector classShares(const PreparedData& data);

/// The best constant prediction: the training rows' commonest class, or their mean target.
double constantPrediction(const PreparedData& data);
/// The test error of always predicting constantPrediction(). Absent if there are no test rows.
std::optional<double> constantPredictorError(const PreparedData& data);

/// Counts by actual class (row) and predicted class (column). Unknown labels are left out.
Matrix confusionMatrix(const Vector& predicted, const Vector& actual, Index classes);

}  // namespace bochner
