#include "core/analyses/baselines.h"

#include "core/solvers/linear_ridge.h"
#include "core/validation/fold_scalings.h"
#include "core/validation/last_season.h"
#include "core/validation/validator.h"

namespace bochner {
namespace {

using SharedData = std::shared_ptr<const PreparedData>;
struct LinearScoreCache : StageCache<SharedData, const Matrix> {};
struct LinearCalibrationCache : StageCache<SharedData, const Calibration> {};

struct UnlearnedData : StageCache<SharedData, const PreparedData> {};

struct BaselineKey {
  SharedData data;
  bool withLogLoss = false;
  std::optional<double> threshold;

  bool operator==(const BaselineKey&) const = default;
};
struct BaselineCache : StageCache<BaselineKey, const Baselines> {};

Index linearRowsOf(const PreparedData& data) {
  constexpr double kMostFlops = 4e9;
  return LinearRidge::rowsWithin(kMostFlops, data);
}

Matrix linearTestScores(const SharedData& data, const Execution& execution) {
  return LinearRidge(*data, linearRowsOf(*data), kBaselineLambda, execution)
      .scores(data->test.inputs);
}

/// Calibrates on out-of-fold scores or, if the rows are few, on the scores of the rows themselves.
Calibration calibrateLinear(const SharedData& data, const Execution& execution) {
  constexpr Index kFewestToSplit = 100;
  constexpr Index kEnoughRows = 200;
  if (data->train.rows() < kFewestToSplit) {
    const LinearRidge fit(*data, linearRowsOf(*data), kBaselineLambda, execution);
    return calibrate(fit.scores(data->train.inputs), data->train.targets, execution);
  }
  const Validator validator(data, planFoldsToCalibrate(*data).firstFolds(kEnoughRows));
  const Matrix scores = validator.scoresOf([&](const PreparedData& fold) {
    return LinearRidge(fold, linearRowsOf(fold), kBaselineLambda, execution)
        .scores(fold.test.inputs);
  });
  return calibrate(scores, validator.targets(), execution);
}

Baselines measureBaselines(const BaselineKey& key, Stages& stages, const Execution& execution) {
  const PreparedData& data = *key.data;
  const Outcome& outcome = data.outcome();
  Predictions constant(Matrix::Zero(data.test.rows(), outcome.outputs()), outcome);
  constant.values.setConstant(constantPrediction(data));
  Predictions linear(*stages.cache<LinearScoreCache>().get(key.data, linearTestScores, execution),
                     outcome);
  if (key.withLogLoss) {
    Calibration calibration =
        *stages.cache<LinearCalibrationCache>().get(key.data, calibrateLinear, execution);
    calibration.threshold = key.threshold.value_or(calibration.threshold);
    constant.probabilities = classShares(data).replicate(data.test.rows(), 1);
    linear.probabilities = calibration.probabilities(linear.scores);
    if (key.threshold) linear.values = calibration.decide(linear.probabilities);
  }
  return {Measures::ofTestRows(constant, data), Measures::ofTestRows(linear, data),
          linearRowsOf(data)};
}

std::optional<Baselines::Repeated> repeatLastSeason(const Setup& setup,
                                                    const Execution& execution) {
  const PreparedData& data = *setup.data;
  if (!data.isSeries() || data.outcome().task != Task::Regression ||
      setup.rowUse != RowUse::Labelled)
    return std::nullopt;
  const auto table = datasetOf(setup.source, setup.settings.generated, execution);
  const auto season = LastSeason::of(*table, setup.settings.data.orderBy, data.train, execution);
  if (!season) return std::nullopt;
  const Vector values = season->forecast(
      *table, data.train, setup.source.testDataset ? *setup.source.testDataset : *table,
      data.test.sourceRows);
  return Baselines::Repeated{season->name(), values,
                             Measures::ofTestRows({values, data.outcome()}, data)};
}

}  // namespace

Baselines baselinesOf(const Setup& setup, bool withLogLoss, Stages& stages,
                      const Execution& execution) {
  if (setup.data->test.rows() == 0) return {};
  const Judging& judging = setup.settings.judging;
  const bool classes = setup.data->outcome().task == Task::Classification;
  // A learned scaling is made for the kernel, and would handicap a linear model.
  const auto standardise = [&](const SharedData&, const Execution& now) {
    const Settings& settings = setup.settings;
    return prepareData({setup.source, settings.generated, beforeLearning(settings).data,
                        setup.rowUse, settings.unlabelled.labelledFraction},
                       now);
  };
  const SharedData data =
      setup.settings.data.scaling == &kLearnedScaling
          ? stages.cache<UnlearnedData>().get(setup.data, standardise, execution)
          : setup.data;
  return *stages.cache<BaselineCache>().get(
      {data, classes && (withLogLoss || judging.calibrates()), judging.threshold},
      [&](const BaselineKey& key, const Execution& now) {
        Baselines found = measureBaselines(key, stages, now);
        found.lastSeason = repeatLastSeason(setup, now.quiet());
        return found;
      },
      execution);
}

}  // namespace bochner
