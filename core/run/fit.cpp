#include "core/run/fit.h"

#include <utility>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/features/kernel_map.h"
#include "core/learn/exact_ridge.h"
#include "core/learn/metrics.h"

namespace bochner {
namespace {

/// Completes a fit whose model and row count are set.
Fit evaluated(Fit fit, const SolveSummary& summary, const PreparedData& data,
              const Execution& execution) {
  if (!fit.model.weights.allFinite()) throw Error("The weights are not finite. Raise λ.");
  if (fit.trainRows < data.train.rows()) {
    fit.warnings.push_back("trained on a sample: " + formatCount(fit.trainRows) + " of " +
                           counted(data.train.rows(), "row"));
  }
  fit.jitter = summary.jitter;
  if (summary.jitter > 0) {
    fit.warnings.push_back("singular: jitter " + formatNumber(summary.jitter, 2) + " added to λ");
  }
  if (summary.unconvergedResidual) {
    fit.converged = false;
    fit.warnings.push_back("not converged (residual " +
                           formatNumber(*summary.unconvergedResidual, 2) + "): raise λ");
  }

  const Stopwatch stopwatch;
  fit.testPredictions = predictions(fit.model.scores(data.test.inputs, execution), data.outcome());
  fit.seconds = {summary.featureSeconds, summary.solveSeconds, stopwatch.seconds()};
  fit.testError = predictionError(fit.testPredictions, data.test.targets, data.outcome().task);
  return fit;
}

Fit fitExact(const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const ScaledKernel& kernel = key.features.draw.kernel;
  const ConstMatrixRef rows = data.train.sample(key.features.trainRows);
  const CentredTargets targets =
      centredTargets(data.train.targets.head(rows.rows()), data.outcome());
  Solution solution = solveExactRidge(kernel, rows, targets.values, key.lambda, execution);
  Model model{data.schema, std::make_shared<KernelMap>(kernel, rows), std::move(solution.weights),
              targets.means};
  return evaluated({std::move(model), rows.rows()}, solution.summary, data, execution);
}

}  // namespace

constinit const KernelMachine kExactRidge{fitExact, exactRidgeMemory};

FitKey fitKey(const std::shared_ptr<const PreparedData>& data, const Method& method,
              const Settings& settings) {
  FeatureKey key{data,
                 &method,
                 {{settings.kernel, settings.lengthScale.value()}},
                 data->train.rows(),
                 settings.threadCount()};
  if (method.family != nullptr) {
    key.draw.draws = settings.draws;
    key.draw.seed = settings.seed;
  } else {
    key.trainRows = std::min(key.trainRows, settings.exactRows);
  }
  return {key, settings.lambda};
}

FeatureStage drawFeatures(const FeatureKey& key, const Execution& execution) {
  const Stopwatch stopwatch;
  const Examples& train = key.data->train;
  DrawnFeatures drawn = key.method->family->draw(key.draw, train.inputs, execution);
  CentredTargets targets = centredTargets(train.targets, key.data->outcome());
  return {key.data,      drawn.map,      {std::move(drawn.design), std::move(targets.values)},
          targets.means, drawn.warnings, stopwatch.seconds()};
}

Fit fitOnFeatures(FeatureStage& features, double lambda, const Execution& execution) {
  const PreparedData& data = *features.data;
  Solution solution = features.ridge.solve(lambda, execution);
  solution.summary.featureSeconds += features.drawSeconds;
  Fit fit{.model = {data.schema, features.map, std::move(solution.weights), features.offsets},
          .trainRows = data.train.rows(),
          .warnings = features.warnings};
  return evaluated(std::move(fit), solution.summary, data, execution);
}

Fit fitFromScratch(const FitKey& key, const Execution& execution) {
  if (const KernelMachine* machine = key.features.method->machine)
    return machine->fit(key, execution);
  FeatureStage features = drawFeatures(key.features, execution);
  return fitOnFeatures(features, key.lambda, execution);
}

}  // namespace bochner
