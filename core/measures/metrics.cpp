#include "core/measures/metrics.h"

#include <cmath>
#include <limits>

#include "core/measures/error_bars.h"
#include "core/measures/operating_points.h"

namespace bochner {

namespace {

Vector countsOf(const Eigen::Ref<const Vector>& classes, Index atLeast = 0) {
  Vector counts = Vector::Zero(std::max(atLeast, static_cast<Index>(classes.maxCoeff()) + 1));
  for (const double position : classes) ++counts(static_cast<Index>(position));
  return counts;
}

/// A miss counts for more in a smaller class.
Vector balancedLosses(const Vector& predicted, const Vector& actual) {
  const Vector counts = countsOf(actual);
  const double evenSize =
      static_cast<double>(actual.size()) / static_cast<double>((counts.array() > 0).count());
  return Vector::NullaryExpr(actual.size(), [&](Index i) {
    return predicted(i) == actual(i) ? 0 : evenSize / counts(static_cast<Index>(actual(i)));
  });
}

/// Each row's share of the other class that it is ranked wrongly against, with ties as halves.
Vector rankingLosses(const Vector& scores, const Vector& actual) {
  const OperatingPoints points(scores, actual, 1, 2);
  const double loss = 1 - points.area();
  const auto rows = static_cast<double>(actual.size());
  return Vector::NullaryExpr(actual.size(), [&](Index i) {
    const Index k = points.at(scores(i));
    return actual(i) == 1
               ? loss + rows / points.positives() *
                            ((points.falseAlarmRate(k - 1) + points.falseAlarmRate(k)) / 2 - loss)
               : loss + rows / points.negatives() *
                            (1 - (points.recall(k - 1) + points.recall(k)) / 2 - loss);
  });
}

double logLossOf(const Predictions& predicted, Index row, double actual) {
  return -std::log(std::max(predicted.probabilities(row, static_cast<Index>(actual)),
                            std::numeric_limits<double>::epsilon()));
}

Measurement meanLogLoss(const Predictions& predicted, const Vector& actual) {
  double sum = 0;
  double count = 0;
  for (Index i = 0; i < actual.size(); ++i) {
    if (static_cast<Index>(actual(i)) >= predicted.probabilities.cols()) continue;
    sum += logLossOf(predicted, i, actual(i));
    ++count;
  }
  return count > 0 ? Measurement{sum / count}
                   : Measurement{{}, "training lacked the class of every row"};
}

}  // namespace

std::string nameOf(Metric metric, Task task) {
  constexpr std::array kNames{"error", "MAE", "R²", "balanced error", "AUC", "log loss"};
  return metric == Metric::Error && task == Task::Regression
             ? "RMSE"
             : kNames.at(static_cast<std::size_t>(metric));
}

bool appliesTo(Metric metric, const Outcome& outcome) {
  if (metric == Metric::Error) return true;
  if (metric == Metric::Auc) return outcome.classCount() == 2;
  return (outcome.task == Task::Regression) == (metric == Metric::Mae || metric == Metric::R2);
}

Vector rowLosses(Metric metric, const Predictions& predicted, const Vector& actual) {
  switch (metric) {
    case Metric::Mae:
      return (predicted.values - actual).cwiseAbs();
    case Metric::R2: {
      const double deviation =
          (actual.array() - actual.mean()).matrix().stableNorm() / std::sqrt(actual.size());
      return ((predicted.values - actual) / deviation).cwiseAbs2();
    }
    case Metric::BalancedError:
      return balancedLosses(predicted.values, actual);
    case Metric::Auc:
      return rankingLosses(predicted.scores, actual);
    case Metric::LogLoss:
      return Vector::NullaryExpr(actual.size(),
                                 [&](Index i) { return logLossOf(predicted, i, actual(i)); });
    case Metric::Error:
      break;
  }
  return (predicted.values.array() != actual.array()).cast<double>();
}

Measurement measurementOf(Metric metric, const Predictions& predicted, const Vector& actual,
                          const Outcome& outcome) {
  if (actual.size() == 0 || !appliesTo(metric, outcome)) return {};
  if (metric == Metric::Error) return {predictionError(predicted.values, actual, outcome.task)};
  if (metric == Metric::LogLoss)
    return predicted.probabilities.size() > 0 ? meanLogLoss(predicted, actual) : Measurement();
  if (metric == Metric::BalancedError && actual.minCoeff() == actual.maxCoeff())
    return {{}, "the rows that it is measured on have only one of the classes"};
  if (metric == Metric::Auc) {
    if ((actual.array() != 0).all() || (actual.array() != 1).all())
      return {{}, "the rows that it is measured on have only one of the classes"};
    return {OperatingPoints(predicted.scores, actual, 1, 2).area()};
  }
  if (metric == Metric::R2 && actual.minCoeff() == actual.maxCoeff())
    return {{}, "the target does not vary among the rows that it is measured on"};
  return {flipped(metric, rowLosses(metric, predicted, actual).mean())};
}

Measures::Measures(const Predictions& predicted, const Vector& actual, const Outcome& outcome) {
  std::transform(kMetrics.begin(), kMetrics.end(), all_.begin(),
                 [&](Metric metric) { return measurementOf(metric, predicted, actual, outcome); });
}

Measures Measures::ofTestRows(const Predictions& predicted, const PreparedData& data) {
  Measures measures(predicted, data.test.targets.head(predicted.values.size()), data.outcome());
  const ErrorBars bars(predicted, data);
  for (const Metric metric : kMetrics) {
    if (const std::optional<double> value = measures[metric].value)
      measures[metric].interval = bars.around(metric, *value);
  }
  return measures;
}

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

RowVector classShares(const PreparedData& data) {
  const Index rows = data.labelledRows();
  return countsOf(data.train.targets.head(rows), data.outcome().classCount()) /
         static_cast<double>(rows);
}

double constantPrediction(const PreparedData& data) {
  if (data.outcome().task == Task::Regression)
    return data.train.targets.head(data.labelledRows()).mean();
  const RowVector shares = classShares(data);
  return static_cast<double>(std::max_element(shares.begin(), shares.end()) - shares.begin());
}

std::optional<double> constantPredictorError(const PreparedData& data) {
  if (data.test.rows() == 0) return std::nullopt;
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
