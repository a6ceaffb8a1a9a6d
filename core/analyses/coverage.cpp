#include "core/analyses/coverage.h"

#include "core/base/errors.h"
#include "core/validation/fold_scalings.h"
#include "core/validation/probabilities.h"

namespace bochner {
namespace {

/// Each held-out row's prediction, and its miss in standard deviations of its fold's process.
std::pair<Vector, Vector> standardisedMisses(const Setup& setup, const Method& method,
                                             Stages& stages, const Execution& execution) {
  constexpr Index kEnoughRows = 500;
  const Validator validator =
      validatorOf(setup, planFolds(*setup.data).firstFolds(kEnoughRows), stages, execution);
  Vector predicted(validator.targets().size());
  Vector misses(predicted.size());
  for (Index fold = 0, first = 0; fold < validator.plan().folds(); ++fold) {
    const auto rows = std::make_shared<PreparedData>(
        validator.rowsOfFold(static_cast<int>(fold), setup.keyOf(method).features.trainRows));
    const FitKey key = fitKey(rows, method, setup.settings);
    const Fit fit = fitFromScratch(key, execution);
    const Vector deviations = deviationsOf(posteriorOf(key, execution), fit.model.map, execution)(
        rows->test.inputs, execution);
    if (deviations.size() == 0 || !(deviations.minCoeff() > 0)) return {};
    predicted.segment(first, deviations.size()) = fit.test.values;
    misses.segment(first, deviations.size()) =
        (rows->test.targets - fit.test.values).cwiseQuotient(deviations);
    first += deviations.size();
  }
  return {predicted, misses};
}

std::optional<SpreadCurve> bandCorrectionOf(const Setup& setup, const Method& method,
                                            Stages& stages, const Execution& execution) {
  constexpr Index kFewestRows = 10;
  if (!setup.source.dataset() || setup.source.dataset()->bundled ||
      setup.data->train.rows() < kFewestRows)
    return std::nullopt;
  const auto [predicted, misses] = standardisedMisses(setup, method, stages, execution.quiet());
  if (misses.size() == 0) return std::nullopt;
  SpreadCurve factor = SpreadCurve::fit(predicted, misses);
  // The logarithm of the root mean square of m normal numbers has a standard error of 1/√(2m).
  const Index rowsInBin = misses.size() / SpreadCurve::binsFor(misses.size());
  const double allowed = 0.1 + 2.5 / std::sqrt(2 * rowsInBin);
  const auto isBin = factor.knots.col(0).array() <= predicted.maxCoeff();
  if (!(isBin && factor.knots.col(1).array().log().abs() > allowed).any()) return std::nullopt;
  return factor;
}

/// The intervals that a series' forecast of its latest fifth gives, from the scores of that fold.
PredictionIntervals intervalsOfForecast(const PreparedData& series, const Matrix& scores,
                                        const Execution& execution) {
  const Vector targets = series.train.targets(planFolds(series).allHeldOut());
  const Vector predicted =
      Judging().predictHeldOut(scores, targets, series.outcome(), execution).values;
  return PredictionIntervals::fitToForecast(predicted, targets);
}

std::shared_ptr<const PreparedData> withoutLatestFifth(const PreparedData& series) {
  const std::vector<Index> rows = planFolds(series).trainingRows(0, series.train.rows());
  Examples earlier{picked(series.train.inputs, rows), series.train.targets(rows)};
  for (const Index row : rows) earlier.times.push_back(series.train.times[row]);
  return std::make_shared<PreparedData>(
      PreparedData{series.name, series.schema, earlier, series.test});
}

/// One stretch may be forecast well by luck, or because it chose the model. So the two stretches
/// before it are forecast too, each from the rows before itself, and the intervals are made as wide
/// as the widest.
PredictionIntervals widestOfForecasts(const Setup& setup, const Method& method,
                                      const Matrix& latestScores, const Execution& execution) {
  constexpr int kEarlierStretches = 2;
  constexpr Index kFewestRows = 45;  // A fifth of them is then enough for the usual level.
  PredictionIntervals widest = intervalsOfForecast(*setup.data, latestScores, execution);
  std::shared_ptr<const PreparedData> series = setup.data;
  try {
    for (int stretch = 0; stretch < kEarlierStretches; ++stretch) {
      series = withoutLatestFifth(*series);
      if (series->train.rows() < kFewestRows) break;
      const Matrix scores = Validator(series, planFolds(*series))
                                .scores(fitKey(series, method, setup.settings), execution.quiet());
      const PredictionIntervals earlier = intervalsOfForecast(*series, scores, execution);
      widest.spread.knots.col(1) *= std::max(1.0, earlier.widthOver(widest));
    }
  } catch (const DataError&) {
    // The earlier rows have too few different times to hold any out.
  }
  return widest;
}

}  // namespace

std::optional<PredictionIntervals> intervalsOf(const Setup& setup, const Method& method,
                                               Stages& stages, const Execution& execution) {
  const Outcome& outcome = setup.data->outcome();
  if (outcome.task != Task::Regression || setup.rowUse != RowUse::Labelled) return std::nullopt;
  try {
    const auto heldOut = outOfFoldScores(setup, method, stages, execution);
    if (setup.data->isSeries()) return widestOfForecasts(setup, method, heldOut->scores, execution);
    return PredictionIntervals::fit(
        Judging().predictHeldOut(heldOut->scores, heldOut->targets, outcome, execution).values,
        heldOut->targets);
  } catch (const Error&) {
    return std::nullopt;
  }
}

InputRanges rangesOf(const Setup& setup, const Execution& execution) {
  const bool everyRow = setup.rowUse != RowUse::Labelled && setup.source.everyRow();
  return InputRanges::of(everyRow ? *setup.source.everyRow()
                                  : *datasetOf(setup.source, setup.settings.generated, execution),
                         setup.data->train.sourceRows);
}

void measureCoverage(Fits& fits, TimeLimit limit, Stages& stages, const Execution& execution) {
  const Examples& test = fits.data->test;
  if (test.rows() == 0 || fits.data->outcome().task != Task::Regression) return;
  const auto testData = fits.source.testDataset
                            ? fits.source.testDataset
                            : datasetOf(fits.source, fits.settings.generated, execution);
  const Vector excess = rangesOf(fits, execution).excess(*testData, test.sourceRows);
  for (MethodFit& result : fits.trained) {
    if (limit && calibrationCostIfOver(*limit, fits.keyOf(*result.method), stages, execution))
      continue;
    const auto intervals = intervalsOf(fits, *result.method, stages, execution);
    if (!intervals || !intervals->reaches(kUsualLevel)) continue;
    const Eigen::ArrayXXd ends = intervals->around(result.fit->test.values, excess, kUsualLevel);
    result.coverage = (ends.col(0) <= test.targets.array() && test.targets.array() <= ends.col(1))
                          .cast<double>()
                          .mean();
  }
}

std::shared_ptr<const Posterior> checkedPosteriorOf(const Setup& setup, const Method& method,
                                                    Stages& stages, const Execution& execution) {
  std::shared_ptr<const Posterior> posterior = posteriorOf(setup.keyOf(method), execution);
  if (posterior->isTooLarge()) return posterior;
  std::optional<SpreadCurve> correction;
  try {
    correction = bandCorrectionOf(setup, method, stages, execution);
  } catch (const DataError&) {
    // No rows can be held out, so nothing contradicts the posterior.
  }
  if (!correction) return posterior;
  const auto corrected = std::make_shared<Posterior>(*posterior);
  corrected->correction = std::move(correction);
  return corrected;
}

}  // namespace bochner
