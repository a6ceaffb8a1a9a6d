#include "core/training/fit.h"

#include <cmath>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/measures/metrics.h"
#include "core/settings/fields.h"
#include "core/solvers/exact_ridge.h"
#include "core/training/loss_fit.h"

namespace bochner {

namespace {

Fit withMeasures(Fit fit, const PreparedData& data) {
  fit.measures = Measures::ofTestRows(fit.test, data);
  fit.testError = fit.measures[Metric::Error].value;
  return fit;
}

/// Only ridge can do without holding the kernel matrix.
Index automaticRowLimit(const FitKey& key) {
  const FeatureKey& features = key.features;
  if (!key.isRidge()) return kMostRowsToHoldKernel;
  return affordableExactRows({features.draw.kernel, features.rows(), features.trainRows,
                              features.data->outcome().outputs(), key.penalty, key.solver});
}

}  // namespace

FitKey fitKey(const std::shared_ptr<const PreparedData>& data, const Method& method,
              const Settings& settings) {
  const Learner& learner = *method.learner;
  FitKey key{.features = {data,
                          &method,
                          {settings.scaledKernel().withDirections(data->directions)},
                          data->train.rows(),
                          settings.threadCount()},
             .penalty = learner.penalty->get(settings).value(),
             .testRows = data->test.rows()};
  if (method.drawsFeatures()) {
    key.features.draw.draws = settings.draws;
    key.features.draw.seed = settings.seed;
  }
  if (method.takesLambda()) {
    key.solver = settings.solver;
    key.fitting.loss = settings.fitting.loss;
  }
  if (method.takesLambda() && settings.fitting.steps) {
    key.fitting = settings.fitting;
    key.fitting.trainsFeatures &= method.drawsFeatures();
  }
  if (method.isRowLimited(key.features.draw.kernel))
    key.features.trainRows = std::min(
        key.features.trainRows, settings.exactRows ? *settings.exactRows : automaticRowLimit(key));
  if (learner.tube != nullptr && data->outcome().task == Task::Regression)
    key.epsilon = learner.tube->get(settings).value();
  return key;
}

MachineProblem machineProblem(const FitKey& key) {
  const FeatureKey& features = key.features;
  const Rows rows = features.rows();
  return {features.draw.kernel,
          features.data->schema,
          rows,
          features.data->train.targets.head(rows.rows()),
          key.penalty,
          key.epsilon,
          key.mostStepsPerRow,
          key.solver};
}

Fit withTestResults(Fit fit, const SolveSummary& summary, const FitKey& key,
                    const Execution& execution) {
  const Stopwatch stopwatch;
  fit.test = fit.model.predict(key.features.data->test.sample(key.testRows), execution);
  fit.seconds = {summary.featureSeconds, summary.solveSeconds, stopwatch.seconds()};
  return withSummary(std::move(fit), summary, key);
}

Fit withSummary(Fit fit, const SolveSummary& summary, const FitKey& key) {
  const PreparedData& data = *key.features.data;
  if (!fit.model.weights.allFinite()) throw Error("The weights are not finite. Raise λ.");
  fit.trainRows = key.features.trainRows;
  if (fit.trainRows < data.train.rows()) {
    fit.warnings.push_back("trained on a sample: " + formatCount(fit.trainRows) + " of " +
                           counted(data.train.rows(), "row"));
  }
  fit.jitter = summary.jitter;
  fit.steps = summary.steps;
  if (summary.evidence && data.outcome().task == Task::Regression &&
      std::isfinite(summary.evidence->logarithm()))
    fit.evidence = summary.evidence;
  if (summary.jitter > 0)
    fit.warnings.push_back("singular: jitter " + formatNumber(summary.jitter, 2) + " added to λ");
  if (summary.shortOfMemory)
    fit.warnings.emplace_back(
        "too little memory to factorise: solved by iterations, to about 0.1%");
  if (summary.unconvergedResidual) {
    fit.converged = false;
    fit.warnings.push_back("not converged (residual " +
                           formatNumber(*summary.unconvergedResidual, 2) + "): raise λ");
  }
  return withMeasures(std::move(fit), data);
}

Fit calibrated(Fit fit, const Calibration& calibration, const PreparedData& data) {
  fit.model.calibration = calibration;
  fit.test = {std::move(fit.test.scores), data.outcome(), calibration};
  return withMeasures(std::move(fit), data);
}

Fit multiplied(Fit fit, double factor, const PreparedData& data, const Execution& execution) {
  fit.model.offsets.array() += std::log(factor);
  fit.test = fit.model.predict(data.test.sample(fit.test.values.size()), execution);
  return withMeasures(std::move(fit), data);
}

FeatureStage drawFeatures(const FeatureKey& key, const Execution& execution) {
  const Stopwatch stopwatch;
  DrawnFeatures drawn = key.method->family->draw(key.draw, key.rows(), execution);
  CentredTargets targets =
      centredTargets(key.data->train.targets.head(key.trainRows), key.data->outcome());
  return {drawn.map,
          {std::move(drawn.design), std::move(targets.values)},
          targets.means,
          drawn.warnings,
          stopwatch.seconds()};
}

Fit fitOnFeatures(FeatureStage& features, const FitKey& key, const Execution& execution) {
  Solution solution = features.ridge.solve(key.penalty, execution, key.solver);
  solution.summary.featureSeconds += features.drawSeconds;
  Model model{key.features.data->schema, features.map, std::move(solution.weights),
              features.offsets};
  Fit fit{.model = std::move(model), .warnings = features.warnings};
  return withTestResults(std::move(fit), solution.summary, key, execution);
}

Fit fitFromScratch(const FitKey& key, const Execution& execution) {
  if (!key.fitting.isRidge()) return fitLoss(key, execution);
  const Method& method = *key.features.method;
  if (method.drawsFeatures()) {
    FeatureStage features = drawFeatures(key.features, execution);
    return fitOnFeatures(features, key, execution);
  }
  MachineSolution solution = method.learner->machine->solve(machineProblem(key), execution);
  Fit fit{.model = std::move(solution.model),
          .converged = solution.converged,
          .supportRows = std::move(solution.supportRows)};
  if (!fit.converged) fit.warnings.emplace_back("not converged: lower C");
  return withTestResults(std::move(fit), solution.summary, key, execution);
}

StageSeconds steadySeconds(const FitKey& key, StageSeconds first, const Execution& execution) {
  constexpr double kLongEnoughToTrust = 0.1;
  if (first.total() > kLongEnoughToTrust) return first;
  std::vector<StageSeconds> times{first};
  while (times.size() < 3) times.push_back(fitFromScratch(key, execution.quiet()).seconds);
  std::sort(times.begin(), times.end(),
            [](const StageSeconds& a, const StageSeconds& b) { return a.total() < b.total(); });
  return times[1];
}

}  // namespace bochner
