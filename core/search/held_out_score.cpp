#include "core/search/held_out_score.h"

#include <utility>

#include "core/model/model.h"

namespace bochner {
namespace {

double standardErrorOfMean(const Vector& values) {
  const auto count = static_cast<double>(values.size());
  return std::sqrt((values.array() - values.mean()).square().sum() / (count * (count - 1)));
}

/// Positive if the row's own class leads. A confident ridge score gives about 1.
double marginOf(RowVector scores, double target) {
  if (scores.size() == 1) return target > 0 ? scores(0) : -scores(0);
  const double own = std::exchange(scores(nearestWhole(target)), -INFINITY);
  return (own - scores.maxCoeff()) / 2;
}

}  // namespace

HeldOutScore::HeldOutScore(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                           const Judging& judging) {
  const Predictions predicted = judging.ofHeldOut(scores, targets, outcome, Execution());
  loss_ = error_ = judging.lossOf(predicted, targets, outcome);
  if (outcome.task == Task::Regression && judging.metric == Metric::Error) {
    const double unit = std::max(targets.maxCoeff() - targets.minCoeff(), 1e-100);
    misses_ = ((predicted.values - targets) / unit).cwiseAbs2();
    standardError_ = error_ > 0 ? error_ * standardErrorOfMean(misses_) / (2 * misses_.mean()) : 0;
    return;
  }
  misses_ = rowLosses(judging.metric, predicted, targets);
  standardError_ = standardErrorOfMean(misses_);
  if (judging.metric != Metric::Error || judging.threshold) return;
  constexpr double kRampWidth = 0.6;
  loss_ = 0;
  for (Index i = 0; i < targets.size(); ++i)
    loss_ += std::clamp(0.5 - marginOf(scores.row(i), targets(i)) / kRampWidth, 0.0, 1.0);
  loss_ /= static_cast<double>(targets.size());
}

bool HeldOutScore::isLevelWith(const HeldOutScore& other, double standardErrors) const {
  const Vector excess = misses_ - other.misses_;
  // One more miss is exactly one standard error, which rounding must not decide.
  return excess.mean() <= (standardErrors + 1e-9) * standardErrorOfMean(excess);
}

}  // namespace bochner
