#include "core/validation/held_out_loss.h"

#include <unordered_map>
#include <utility>

#include "core/model/model.h"

namespace bochner {
namespace {

double standardErrorOfMean(const Vector& values, const std::vector<Index>& groups) {
  Vector deviations = values.array() - values.mean();
  if (!groups.empty()) {
    std::unordered_map<Index, double> sums;
    for (Index i = 0; i < values.size(); ++i) sums[groups[i]] += deviations(i);
    deviations.resize(std::ssize(sums));
    for (Index g = 0; const auto& [group, sum] : sums) deviations(g++) = sum;
  }
  const auto count = static_cast<double>(std::max<Index>(deviations.size(), 2));
  return std::sqrt(deviations.squaredNorm() * count / (count - 1)) /
         static_cast<double>(values.size());
}

/// Positive if the row's own class leads. A confident ridge score gives about 1.
double marginOf(RowVector scores, double target) {
  if (scores.size() == 1) return target > 0 ? scores(0) : -scores(0);
  const double own = std::exchange(scores(nearestWhole(target)), -INFINITY);
  return (own - scores.maxCoeff()) / 2;
}

}  // namespace

HeldOutLoss::HeldOutLoss(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                         const Judging& judging, std::vector<Index> groups)
    : groups_(std::move(groups)) {
  const Predictions predicted = judging.predictHeldOut(scores, targets, outcome, Execution());
  smoothed_ = error_ = judging.lossOf(predicted, targets, outcome);
  if (outcome.task == Task::Regression && judging.metric == Metric::Error) {
    const double range = targets.maxCoeff() - targets.minCoeff();
    const double unit = range > 0 ? range : std::max(std::abs(targets(0)), 1.0);
    rowLosses_ = ((predicted.values - targets) / unit).cwiseAbs2();
    // The root of a mean has half the relative error of the mean.
    const double mean = rowLosses_.mean();
    standardError_ = mean > 0 ? error_ * (standardErrorOfMean(rowLosses_, groups_) / mean / 2) : 0;
    return;
  }
  rowLosses_ = rowLosses(judging.metric, predicted, targets);
  standardError_ = standardErrorOfMean(rowLosses_, groups_);
  if (judging.metric != Metric::Error || judging.threshold) return;
  // More rows need less smoothing, and a wide ramp favours confident scores over right ones.
  const double rampWidth =
      0.6 * std::sqrt(std::min(1.0, 2500 / static_cast<double>(targets.size())));
  smoothed_ = 0;
  for (Index i = 0; i < targets.size(); ++i)
    smoothed_ += std::clamp(0.5 - marginOf(scores.row(i), targets(i)) / rampWidth, 0.0, 1.0);
  smoothed_ /= static_cast<double>(targets.size());
}

bool HeldOutLoss::isLevelWith(const HeldOutLoss& other, double standardErrors) const {
  const Vector excess = rowLosses_ - other.rowLosses_;
  // One more miss is exactly one standard error, which rounding must not decide.
  return excess.mean() <= (standardErrors + 1e-9) * standardErrorOfMean(excess, groups_);
}

}  // namespace bochner
