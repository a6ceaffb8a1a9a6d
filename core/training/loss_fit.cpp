#include "core/training/loss_fit.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/features/family.h"
#include "core/settings/validation.h"
#include "core/solvers/learning_features.h"
#include "core/solvers/loss_solver.h"

namespace bochner {
namespace {

CentredTargets targetsOf(const FeatureKey& key) {
  return centredTargets(key.data->train.targets.head(key.trainRows), key.data->outcome());
}

LossProblem lossProblemOf(const FitKey& key) {
  const FeatureKey& features = key.features;
  const Outcome& outcome = features.data->outcome();
  const Loss loss = key.fitting.loss;
  if (const auto problem = fittingProblem(*features.method, key.fitting, features.draw.kernel))
    throw SettingsError(*problem);
  if (loss != Loss::Squared && outcome.task == Task::Regression)
    throw SettingsError("The " + std::string(idOf(loss)) + " loss is for classes, but the target " +
                        inQuotes(outcome.name) + " is a number. Use the squared loss.");
  CentredTargets targets = targetsOf(features);
  if (loss != Loss::Squared)
    targets.values = (targets.values.rowwise() + targets.means).array().round();
  return {loss, std::move(targets.values), key.penalty};
}

Basis basisOf(const FeatureKey& key, std::vector<std::string>& warnings,
              const Execution& execution) {
  if (!key.method->drawsFeatures()) return {key.draw.kernel, key.rows(), execution};
  DrawnFeatures drawn = key.method->family->draw(key.draw, key.rows(), execution);
  warnings = drawn.warnings;
  return {std::move(drawn), key.rows(), execution};
}

/// The rows that lie on or inside the margin of some class.
std::vector<Index> supportRowsOf(const Matrix& scores, const Matrix& signs) {
  const Vector margins = scores.cwiseProduct(signs).rowwise().minCoeff();
  std::vector<Index> rows;
  for (Index i = 0; i < margins.size(); ++i) {
    if (margins(i) < kSupportMargin) rows.push_back(i);
  }
  return rows;
}

}  // namespace

Model modelOf(WeightedMap found, const FitKey& key) {
  Model model{key.features.data->schema, std::move(found.map), std::move(found.weights),
              found.offsets};
  if (key.fitting.loss == Loss::Squared) model.offsets = targetsOf(key.features).means;
  if (key.fitting.loss == Loss::Logistic)
    model.calibration = Calibration::ofLogOdds(model.offsets.size());
  return model;
}

Fit fitLoss(const FitKey& key, const Execution& execution) {
  if (key.fitting.steps) {
    DescentStage stage = startDescent(key, execution);
    return fitByDescent(stage, key, execution);
  }
  const Stopwatch stopwatch;
  const LossProblem problem = lossProblemOf(key);
  Fit fit;
  const Basis basis = basisOf(key.features, fit.warnings, execution);
  const double featureSeconds = stopwatch.seconds();
  const LossSolution solution = minimiseLoss(basis, problem, execution);
  fit.model = modelOf(basis.modelOf(solution.weights, execution), key);
  fit.converged = solution.converged;
  if (problem.loss == Loss::Hinge)
    fit.supportRows = supportRowsOf(basis.times(solution.weights, execution), problem.targets);
  if (!fit.converged) fit.warnings.emplace_back("not converged: raise λ");
  return withTestResults(std::move(fit),
                         {.steps = solution.steps,
                          .featureSeconds = featureSeconds,
                          .solveSeconds = stopwatch.seconds() - featureSeconds},
                         key, execution);
}

DescentStage startDescent(const FitKey& key, const Execution& execution) {
  const Stopwatch stopwatch;
  const FeatureKey& features = key.features;
  LossProblem problem = lossProblemOf(key);
  DescentStage stage;
  if (key.fitting.trainsFeatures) {
    stage.descent = learningDescentOn(
        features.method->family->draw(features.draw, features.rows(), execution).map,
        features.rows(), features.draw.kernel.finestLength(), std::move(problem),
        key.fitting.stepSize);
  } else {
    stage.descent = descentOn(basisOf(features, stage.warnings, execution), std::move(problem),
                              key.fitting.stepSize, execution);
  }
  stage.startSeconds = stopwatch.seconds();
  return stage;
}

Fit fitByDescent(DescentStage& stage, const FitKey& key, const Execution& execution) {
  const Stopwatch stopwatch;
  Fit fit{.model = modelOf(stage.descent->after(key.fitting.steps.value(), execution), key),
          .warnings = stage.warnings};
  return withTestResults(
      std::move(fit), {.featureSeconds = stage.startSeconds, .solveSeconds = stopwatch.seconds()},
      key, execution);
}

Workload lossWorkload(const FitKey& key) {
  constexpr double kFlopsPerHeldValue = 30;  // Two products with a held Z wait for memory.
  const FeatureKey& features = key.features;
  const Fitting& fitting = key.fitting;
  const auto rows = static_cast<double>(features.trainRows);
  const auto outputs = static_cast<double>(features.data->outcome().outputs());
  const bool drawn = features.method->drawsFeatures();
  const Work kernelRow{rows * features.draw.kernel.flopsPerValue(features.rows())};
  const Forecast forecast = drawn
                                ? features.method->family->forecast(features.draw, features.rows())
                                : Forecast{{rows, rows, rows / 2 * kernelRow}, {}, kernelRow};
  const DesignCosts& design = forecast.design;
  // A solver's steps are only a typical figure.
  const double passes = fitting.steps                 ? static_cast<double>(*fitting.steps)
                        : fitting.loss == Loss::Hinge ? 200 * outputs
                                                      : 50;
  const Basis::Form form = drawn ? Basis::formOf(design) : Basis::Form::Factor;
  if (fitting.trainsFeatures || form == Basis::Form::Remade) {
    const Work pass = fitting.trainsFeatures
                          ? 2 * design.making + Work{100 * rows * design.columns}
                          : design.product + (outputs - 1) * design.furtherOutput;
    const Work work = forecast.drawing + passes * pass;
    return {work, work, forecast.scoringRow,
            forecast.bytes + 60 * (rows + design.columns) * outputs, true};
  }
  const double side = std::min(rows, design.columns);
  const bool factors = form == Basis::Form::Factor;
  const bool diagonal = fitting.loss == Loss::Squared && side <= kMostColumnsToDiagonalise;
  const double solving = diagonal ? side * side * (rows + 20 * side)
                                  : passes * rows * side * (kFlopsPerHeldValue + 4 * outputs);
  const Work work =
      forecast.drawing + design.making + Work{solving} +
      (factors ? design.gram + Work{side * side * Cholesky::flopsPerEntry(side)} : Work{});
  const double bytes =
      sizeof(float) * rows * side + sizeof(double) * side * side * (factors ? 3 : 2);
  return {work, work, forecast.scoringRow, forecast.bytes + bytes, true};
}

}  // namespace bochner
