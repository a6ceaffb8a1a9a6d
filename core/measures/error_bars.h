#pragma once

#include "core/measures/metrics.h"

namespace bochner {

/// How far a measure of the test rows may be from its value on new data. Rows whose errors go
/// together count as one observation: the rows of a group, or those of one stretch of a series.
class ErrorBars {
 public:
  /// `predicted` is of the first test rows. Both arguments must outlive this.
  ErrorBars(const Predictions& predicted, const PreparedData& data);

  /// The 95% interval of a metric whose measured value is `value`. It is absent if the test rows
  /// are only one observation.
  std::optional<Interval> around(Metric metric, double value) const;

 private:
  Vector sumsByCluster(const Vector& ofRows) const;
  double varianceOfMean(const Vector& deviations) const;
  double leastRelativeVariance() const;
  Interval aroundShare(Metric metric, double loss) const;
  Interval aroundAmount(Metric metric, double loss) const;

  const Predictions& predicted_;
  const PreparedData& data_;
  Vector actual_;
  std::vector<Index> clusterOfRow_;
  Index clusters_ = 0;
  double quantile_ = 0;  ///< How many standard errors the interval reaches to each side.
};

}  // namespace bochner
