#include "core/analyses/decision_maps.h"

#include "core/learn/uncertainty.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

struct DeviationKey {
  FitKey fit;
  std::shared_ptr<const Scene> scene;
  Box window;

  bool operator==(const DeviationKey&) const = default;
};

struct SurfaceCache : StageCache<SurfaceKey, const Surface> {};
struct PosteriorCache : StageCache<FitKey, const Deviations> {};
struct DeviationCache : StageCache<DeviationKey, const Vector> {};

Deviations factorPosterior(const FitKey& key, const Execution& execution) {
  const FeatureKey& features = key.features;
  const Vector targets = centredTargets(features.data->train.targets.head(features.trainRows),
                                        features.data->outcome())
                             .values;
  const Family* family = features.method->family;
  if (family == nullptr)
    return exactDeviations(features.draw.kernel, features.rows(), targets, key.penalty, execution);
  return featureDeviations(family->draw(features.draw, features.rows(), execution), features.rows(),
                           targets, key.penalty, execution);
}

void addMap(DecisionMaps& maps, const MethodFit& result, const MapSettings& wanted, Stages& stages,
            const Execution& execution) {
  const Method* method = result.method;
  const Box window = wanted.window.value_or(maps.scene->home);
  const auto surface =
      stages.cache<SurfaceCache>(method).get({result.fit, maps.scene, window, wanted.side},
                                             makeSurface, execution.during("Drawing the maps"));
  if (wanted.uncertainty && method->isRidge() && maps.data->outcome().task == Task::Regression) {
    const auto findDeviations = [&](const DeviationKey& key, const Execution& finding) {
      const auto posterior =
          stages.cache<PosteriorCache>(method).get(key.fit, factorPosterior, finding);
      return (*posterior)(key.scene->lattice(key.window, key.scene->oneInput ? 100 : 40).points(),
                          finding);
    };
    const auto deviations = stages.cache<DeviationCache>(method).get(
        {maps.keyOf(*method), maps.scene, window}, findDeviations,
        execution.during("Finding the uncertainty"));
    maps.deviations[method] = deviations;
  } else {
    stages.cache<PosteriorCache>(method) = {};
  }
  maps.surfaces[method] = surface;
}

}  // namespace

std::optional<DecisionMap> DecisionMaps::mapOf(const Method& method) const {
  if (!surfaces.contains(&method)) return std::nullopt;
  return DecisionMap{*this, *find(method), scene, surfaces.at(&method),
                     deviations.contains(&method) ? deviations.at(&method) : nullptr};
}

DecisionMaps drawDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                              const SnapshotSink<DecisionMaps>& onSnapshot) {
  DecisionMaps maps(stages.prepare(request.document, execution));
  const Execution threaded = maps.withItsThreads(execution);
  maps.scene = sceneOf(maps, request.maps.slice, stages, threaded);

  const std::vector<const Method*> order = trainingOrder(maps, stages);
  for (const Method* method : order) {
    maps.attempt(*method, [&] {
      addFit(maps, *method, request.timeLimit, stages, threaded);
      if (const MethodFit* result = maps.find(*method))
        addMap(maps, *result, request.maps, stages, threaded);
    });
    std::erase_if(maps.trained,
                  [&](const MethodFit& result) { return !maps.surfaces.contains(result.method); });
    // Exact ridge's map is not worth a redraw of its own, as the next is about to show its
    // boundary.
    if (onSnapshot && method != order.back() && method != &exactMethod()) onSnapshot(maps);
  }
  maps.stage = DecisionMaps::Stage::Pictured;
  if (onSnapshot) onSnapshot(maps);

  measureKernelErrors(maps, stages, threaded);
  raiseDoubts(maps, stages, threaded);
  maps.stage = DecisionMaps::Stage::Done;
  return maps;
}

}  // namespace bochner
