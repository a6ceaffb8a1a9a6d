#include "core/analyses/training_curves.h"

#include "core/base/errors.h"
#include "core/solvers/learning_features.h"
#include "core/training/loss_fit.h"

namespace bochner {
namespace {

struct TrainingCurveCache : StageCache<FitKey, const TrainingCurve> {};

/// Each model's error on the first of the examples. Models of one map are scored together.
Polyline errorsAlong(const std::vector<Index>& steps, const std::vector<Model>& models,
                     const Examples& examples, const Execution& execution) {
  const Rows rows = examples.sample(TrainingCurves::kMostRows);
  Polyline curve;
  for (std::size_t first = 0; first < models.size() && rows.rows() > 0; first = curve.size()) {
    const Index count =
        models[first].map == models.back().map ? std::ssize(models) - static_cast<Index>(first) : 1;
    const Index outputs = models[first].weights.cols();
    Model all = models[first];
    all.weights.resize(all.weights.rows(), count * outputs);
    all.offsets.resize(count * outputs);
    for (Index k = 0; k < count; ++k) {
      all.weights.middleCols(k * outputs, outputs) = models[first + k].weights;
      all.offsets.segment(k * outputs, outputs) = models[first + k].offsets;
    }
    const Matrix scores = all.scores(rows, execution);
    const Outcome& outcome = all.schema->outcome;
    for (Index k = 0; k < count; ++k)
      curve.push_back(
          {static_cast<double>(steps[first + k]),
           predictionError(predictions(scores.middleCols(k * outputs, outputs), outcome),
                           examples.targets.head(rows.rows()), outcome.task)
               .value()});
  }
  return curve;
}

TrainingCurve curveOf(const FitKey& key, GradientDescent& descent, const Execution& execution) {
  const Execution quiet = execution.quiet();
  const Index last = key.fitting.steps.value();
  std::vector<Index> steps;
  std::vector<Model> models;
  std::vector<Model> ridges;
  try {
    for (Index t = 0; t < last; steps.push_back(t)) {
      t = std::min(GradientDescent::checkpointAfter(t), last);
      models.push_back(modelOf(descent.after(t, quiet), key));
      if (auto ridge = descent.ridgeLike(t, quiet))
        ridges.push_back(modelOf(std::move(*ridge), key));
      execution.report(static_cast<double>(t) / static_cast<double>(last));
    }
  } catch (const SettingsError&) {
    // The curve ends where the descent diverges, and the fit itself says why.
  }
  const PreparedData& data = *key.features.data;
  return {errorsAlong(steps, models, data.train, quiet),
          errorsAlong(steps, models, data.test, quiet),
          errorsAlong(steps, ridges, data.test, quiet)};
}

}  // namespace

Index lastStepsFor(Index steps) {
  Index last = 1000;
  while (last < steps) last *= 10;
  return last;
}

TrainingCurves traceTraining(const Document& document, TimeLimit limit, Stages& stages,
                             const Execution& execution) {
  TrainingCurves found(stages.prepare(document, execution));
  const Execution descending = found.withItsThreads(execution).during("Descending");
  for (const Method* method : found.acceptedMethods()) {
    const FitKey key = found.keyOf(*method);
    if (!key.fitting.steps) continue;
    found.attempt(*method, [&] {
      TrainingCurveCache& cache = stages.cache<TrainingCurveCache>(method);
      if (const auto cost =
              limit && !cache.find(key) ? stages.costIfOver(*limit, key, descending) : std::nullopt)
        return found.postpone(*method, *cost);
      const auto trace = [&](const FitKey& of, const Execution& now) {
        return curveOf(of, *stages.descent(of, now).descent, now);
      };
      found.curves[method] = *cache.get(key, trace, descending);
    });
  }
  found.stage = TrainingCurves::Stage::Done;
  return found;
}

FeaturePaths traceFeatures(const MapRequest& request, Stages& stages, const Execution& execution) {
  FeaturePaths found(fitDecisionMaps(request, stages, execution));
  for (const MethodFit& result : found.trained) {
    const Matrix present = directionsOf(*result.fit->model.map);
    if (present.size() == 0) continue;
    std::vector<Matrix>& path = found.directions[result.method];
    const FitKey key = found.keyOf(*result.method);
    for (Index t = 0; key.fitting.trainsFeatures && t < key.fitting.steps;
         t = GradientDescent::checkpointAfter(t))
      path.push_back(
          directionsOf(*stages.descent(key, execution).descent->after(t, execution.quiet()).map));
    path.push_back(present);
  }
  found.stage = FeaturePaths::Stage::Done;
  return found;
}

}  // namespace bochner
