#include "core/learn/metrics.h"

#include <cmath>

namespace bochner {

std::optional<double> predictionError(const Vector& predicted, const Vector& actual, Task task) {
  if (actual.size() == 0) return std::nullopt;
  if (task == Task::Regression) return (predicted - actual).stableNorm() / std::sqrt(actual.size());
  return (predicted.array() != actual.array()).cast<double>().mean();
}

std::optional<double> relativeError(const Vector& predicted, const Vector& actual) {
  const double size = actual.stableNorm();
  if (size == 0) return std::nullopt;
  return (predicted - actual).stableNorm() / size;
}

double constantPrediction(const PreparedData& data) {
  const auto targets = data.train.targets.head(data.labelledRows());
  if (data.outcome().task == Task::Regression) return targets.mean();
  Vector counts = Vector::Zero(data.outcome().classCount());
  for (const double target : targets) ++counts(static_cast<Index>(target));
  return static_cast<double>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

std::optional<double> constantPredictorError(const PreparedData& data) {
  return predictionError(Vector::Constant(data.test.rows(), constantPrediction(data)),
                         data.test.targets, data.outcome().task);
}

Matrix confusionMatrix(const Vector& predicted, const Vector& actual, Index classes) {
  Matrix counts = Matrix::Zero(classes, classes);
  for (Index i = 0; i < actual.size(); ++i) {
    const auto row = static_cast<Index>(actual(i));
    if (row < classes) ++counts(row, static_cast<Index>(predicted(i)));
  }
  return counts;
}

}  // namespace bochner
