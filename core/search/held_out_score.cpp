#include "core/search/held_out_score.h"

#include <utility>

#include "core/learn/model.h"

namespace bochner {
namespace {

double standardErrorOfMean(const Vector& values) {
  const auto count = static_cast<double>(values.size());
  return std::sqrt((values.array() - values.mean()).square().sum() / (count * (count - 1)));
}

/// Positive if the row's own class leads. A confident ridge score gives about 1.
double marginOf(RowVector scores, double target) {
  if (scores.size() == 1) return target > 0 ? scores(0) : -scores(0);
  const double own = std::exchange(scores(std::lround(target)), -INFINITY);
  return (own - scores.maxCoeff()) / 2;
}

}  // namespace

HeldOutScore::HeldOutScore(const Matrix& scores, const Vector& targets, const Outcome& outcome) {
  const Eigen::ArrayXd differences = predictions(scores, outcome) - targets;
  if (outcome.task == Task::Regression) {
    const double unit = std::max(targets.maxCoeff() - targets.minCoeff(), 1e-100);
    misses_ = (differences / unit).square();
    loss_ = error_ = unit * std::sqrt(misses_.mean());
    standardError_ = error_ > 0 ? error_ * standardErrorOfMean(misses_) / (2 * misses_.mean()) : 0;
    return;
  }
  constexpr double kRampWidth = 0.6;
  misses_ = (differences != 0).cast<double>();
  error_ = misses_.mean();
  standardError_ = standardErrorOfMean(misses_);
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
