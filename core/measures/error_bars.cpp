#include "core/measures/error_bars.h"

#include <map>
#include <numbers>
#include <numeric>

#include "core/base/quantiles.h"

namespace bochner {

ErrorBars::ErrorBars(const Predictions& predicted, const PreparedData& data)
    : predicted_(predicted),
      data_(data),
      actual_(data.test.targets.head(predicted.values.size())),
      clusterOfRow_(actual_.size()),
      clusters_(actual_.size()) {
  constexpr Index kStretches = 5;
  const Examples& test = data.test;
  const Index rows = actual_.size();
  std::iota(clusterOfRow_.begin(), clusterOfRow_.end(), 0);
  if (!test.groups.empty()) {
    std::map<Index, Index> numbers;
    for (Index i = 0; i < rows; ++i)
      clusterOfRow_[i] = numbers.try_emplace(test.groups[i], std::ssize(numbers)).first->second;
    clusters_ = std::ssize(numbers);
  } else if (!test.times.empty() && rows > kStretches) {
    std::vector<Index> order = clusterOfRow_;
    std::ranges::stable_sort(order, {}, [&](Index i) { return test.times[i]; });
    for (Index k = 0; k < rows; ++k) clusterOfRow_[order[k]] = startOfPart(kStretches, k, rows);
    clusters_ = kStretches;
  }
  if (clusters_ > 1) quantile_ = quantile::student(static_cast<double>(clusters_ - 1), 0.975);
  // What follows a series is one more stretch, which is as much a matter of luck as the test rows
  // are. The difference between the two has twice the variance of either.
  if (test.groups.empty() && !test.times.empty()) quantile_ *= std::numbers::sqrt2;
}

std::optional<Interval> ErrorBars::around(Metric metric, double value) const {
  const Outcome& outcome = data_.outcome();
  const bool classes = outcome.task == Task::Classification;
  const bool leavesRowsOut = (metric == Metric::Auc || metric == Metric::LogLoss) &&
                             actual_.maxCoeff() >= static_cast<double>(outcome.classCount());
  if (clusters_ < 2 || leavesRowsOut) return std::nullopt;
  const double loss = flipped(metric, value);
  const Interval losses =
      classes && metric != Metric::LogLoss ? aroundShare(metric, loss) : aroundAmount(metric, loss);
  return higherIsBetter(metric) ? Interval{1 - losses.high, 1 - losses.low} : losses;
}

Vector ErrorBars::sumsByCluster(const Vector& ofRows) const {
  Vector sums = Vector::Zero(clusters_);
  for (Index i = 0; i < ofRows.size(); ++i) sums(clusterOfRow_[i]) += ofRows(i);
  return sums;
}

/// With G clusters whose rows' deviations from the mean add up to S_g, it is G/(G − 1)·ΣS_g²/n².
double ErrorBars::varianceOfMean(const Vector& deviations) const {
  const auto clusters = static_cast<double>(clusters_);
  return clusters / (clusters - 1) * sumsByCluster(deviations).squaredNorm() /
         std::pow(deviations.size(), 2);
}

/// A floor on the variance of the mean squared miss, as a share of its square, since a few clusters
/// can look alike by luck. For m independent normal misses that share is 2/m. Here the misses have
/// two parts. The clusters' means count as one miss for each cluster or, in a series, as two in
/// all, because they drift together. What is left counts as one miss for each row.
double ErrorBars::leastRelativeVariance() const {
  const Vector misses = (predicted_.values - actual_).stableNormalized();
  const double common =
      (sumsByCluster(misses).array().square() / sumsByCluster(Vector::Ones(misses.size())).array())
          .sum();
  const double independent = data_.test.times.empty() ? static_cast<double>(clusters_) : 2;
  return 2 * (common * common / independent +
              std::pow(1 - common, 2) / static_cast<double>(misses.size()));
}

/// Wilson's interval, for the number of independent rows that would give the same variance.
Interval ErrorBars::aroundShare(Metric metric, double loss) const {
  const double variance = varianceOfMean(rowLosses(metric, predicted_, actual_).array() - loss);
  auto rows = static_cast<double>(metric == Metric::Auc ? 4 * actual_.size() : actual_.size());
  if (loss > 0 && loss < 1) {
    rows = std::min(rows, loss * (1 - loss) / variance);
  } else {
    // With no spread to go by, a measure that weighs the classes alike rests on the rarest.
    std::map<double, double> sizes;
    for (const double label : actual_) ++sizes[label];
    rows = static_cast<double>(clusters_);
    for (const auto& [label, size] : sizes) {
      if (metric != Metric::Error) rows = std::min(rows, size * static_cast<double>(sizes.size()));
    }
  }
  const double pull = quantile_ * quantile_ / rows;
  const double centre = (loss + pull / 2) / (1 + pull);
  const double half = std::sqrt(pull * loss * (1 - loss) + pull * pull / 4) / (1 + pull);
  return {std::clamp(centre - half, 0.0, loss), std::clamp(centre + half, loss, 1.0)};
}

/// A mean of losses is skewed upwards, so its interval is symmetric in the logarithm.
Interval ErrorBars::aroundAmount(Metric metric, double loss) const {
  if (!(loss > 0)) return {loss, loss};
  Vector deviations;
  if (metric == Metric::Error) {
    deviations = ((predicted_.values - actual_) / loss).array().square() - 1;
  } else if (metric == Metric::R2) {
    // The targets' variance, by which the loss is divided, is measured on the same rows.
    const Vector spread = (actual_.array() - actual_.mean()).matrix().stableNormalized();
    deviations = rowLosses(metric, predicted_, actual_) / loss -
                 static_cast<double>(spread.size()) * spread.cwiseAbs2();
  } else {
    deviations = rowLosses(metric, predicted_, actual_).array() / loss - 1;
  }
  // The size of a normal miss has 0.29 of the relative variance of its square.
  const double least = metric == Metric::LogLoss
                           ? 1 / static_cast<double>(actual_.size())
                           : (metric == Metric::Mae ? 0.29 : 1) * leastRelativeVariance();
  const double reach = quantile_ * std::sqrt(std::max(varianceOfMean(deviations), least));
  const double factor = std::exp(metric == Metric::Error ? reach / 2 : reach);
  return {loss / factor, loss * factor};
}

}  // namespace bochner
