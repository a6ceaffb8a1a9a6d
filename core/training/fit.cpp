#include "core/training/fit.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/learn/metrics.h"
#include "core/analyses/discovery.h"
#include "core/training/machines.h"

namespace bochner {

FitKey fitKey(const std::shared_ptr<const PreparedData>& data, const Method& method,
              const Settings& settings, Aim::Kind aim) {
  FitKey key{.features = {data,
                          &method,
                          {{settings.kernel, settings.lengthScale.value()}},
                          data->train.rows(),
                          settings.threadCount()},
             .penalty = method.margin ? settings.cost : settings.lambda,
             .testRows = data->test.rows()};
  if (method.family != nullptr) {
    key.features.draw.draws = settings.draws;
    key.features.draw.seed = settings.seed;
    key.solver = settings.solver;
  } else if (method.machine->needsKernelMatrix(*settings.kernel)) {
    key.features.trainRows = std::min(key.features.trainRows, settings.exactRows);
  }
  if (method.margin && data->outcome().task == Task::Regression) key.epsilon = settings.epsilon;
  key.aim.kind = aim;
  if (aim == Aim::Kind::SemiSupervised) {
    key.aim.smoothness = settings.unlabelled.smoothness;
    key.features.trainRows = std::min(key.features.trainRows, kMostGraphRows);
  } else if (aim != Aim::Kind::Supervised) {
    key.aim.count =
        aim == Aim::Kind::Clusters ? settings.unlabelled.clusters : settings.unlabelled.components;
    key.penalty = 0;
  }
  return key;
}

Fit evaluated(Fit fit, const SolveSummary& summary, const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  if (!fit.model.weights.allFinite()) throw Error("The weights are not finite. Raise λ.");
  fit.trainRows = key.features.trainRows;
  if (fit.trainRows < data.train.rows()) {
    fit.warnings.push_back("trained on a sample: " + formatCount(fit.trainRows) + " of " +
                           counted(data.train.rows(), "row"));
  }
  fit.jitter = summary.jitter;
  fit.steps = summary.steps;
  if (summary.jitter > 0)
    fit.warnings.push_back("singular: jitter " + formatNumber(summary.jitter, 2) + " added to λ");
  if (summary.unconvergedResidual) {
    fit.converged = false;
    fit.warnings.push_back("not converged (residual " +
                           formatNumber(*summary.unconvergedResidual, 2) + "): raise λ");
  }
  const Stopwatch stopwatch;
  fit.testPredictions =
      predictions(fit.model.scores(data.test.sample(key.testRows), execution), data.outcome());
  fit.seconds = {summary.featureSeconds, summary.solveSeconds, stopwatch.seconds()};
  fit.testError = predictionError(fit.testPredictions, data.test.targets.head(key.testRows),
                                  data.outcome().task);
  return fit;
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
  Fit fit{.model = {key.features.data->schema, features.map, std::move(solution.weights),
                    features.offsets},
          .warnings = features.warnings};
  return evaluated(std::move(fit), solution.summary, key, execution);
}

Fit fitFromScratch(const FitKey& key, const Execution& execution) {
  if (key.aim.kind == Aim::Kind::SemiSupervised) return fitSemiSupervised(key, execution);
  if (const KernelMachine* machine = key.features.method->machine)
    return machine->fit(key, execution);
  FeatureStage features = drawFeatures(key.features, execution);
  return fitOnFeatures(features, key, execution);
}

}  // namespace bochner
