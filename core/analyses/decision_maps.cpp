#include "core/analyses/decision_maps.h"

#include "core/analyses/coverage.h"
#include "core/analyses/process_samples.h"
#include "core/processes/uncertainty.h"
#include "core/solvers/exact_ridge.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

/// Where a fit is drawn.
struct LatticeKey {
  FitKey fit;
  std::shared_ptr<const Scene> scene;
  Box window;
  Index side = 0;

  bool operator==(const LatticeKey&) const = default;
};

struct FactoredPosterior {
  std::shared_ptr<const Posterior> posterior;
  Deviations deviations;
};

/// A new threshold moves the boundary, but not the scores.
struct LatticeScoreCache : StageCache<LatticeKey, const Matrix> {};
struct SurfaceCache : StageCache<SurfaceKey, const Surface> {};
struct PosteriorCache : StageCache<FitKey, const FactoredPosterior> {};
struct PosteriorSampleCache : StageCache<std::pair<LatticeKey, std::uint32_t>, const Matrix> {};
struct DeviationCache : StageCache<LatticeKey, const Vector> {};

void addDeviations(DecisionMaps& maps, MethodFit& result, const Box& window, Stages& stages,
                   const Execution& execution) {
  const Method* method = result.method;
  const auto factor = [&](const FitKey& key, const Execution& now) {
    FactoredPosterior factored{checkedPosteriorOf(maps, *key.features.method, stages, now), {}};
    factored.deviations = deviationsOf(factored.posterior, result.fit->model.map, now);
    return factored;
  };
  const auto factored =
      stages.cache<PosteriorCache>(method).get(maps.keyOf(*method), factor, execution);
  const auto find = [&](const LatticeKey& key, const Execution& now) {
    const auto points = key.scene->lattice(key.window, key.side).points();
    Vector found = factored->deviations(points, now);
    if (const std::optional<SpreadCurve>& correction = factored->posterior->correction)
      found.array() *= correction->at(result.fit->model.scores(points, now)).array();
    return found;
  };
  const auto deviations =
      stages.cache<DeviationCache>(method).get({maps.keyOf(*method), maps.scene, window,
                                                maps.scene->heldOut    ? 25
                                                : maps.scene->oneInput ? 100
                                                                       : 40},
                                               find, execution);
  maps.deviations[method] = deviations;
  if (!factored->posterior->isTooLarge()) result.posterior = factored->posterior;
}

Box framed(const Scene& scene, std::optional<double> shape) {
  if (!shape || !scene.across.sharedUnits || scene.picture) return scene.home;
  const double lack = *shape * scene.home.y.length() / scene.home.x.length() - 1;
  return {scene.home.x.padded(std::max(lack, 0.0) / 2), scene.home.y};
}

void addMap(DecisionMaps& maps, MethodFit& result, const MapSettings& wanted, Stages& stages,
            const Execution& execution) {
  const Method* method = result.method;
  const Box window = wanted.window.value_or(framed(*maps.scene, wanted.shape));
  const auto score = [&](const LatticeKey& key, const Execution& now) {
    return result.fit->model.scoresOnPlane(key.scene->lattice(key.window, key.side), now);
  };
  const auto trace = [&](const SurfaceKey& key, const Execution& now) {
    return makeSurface(key,
                       *stages.cache<LatticeScoreCache>(method).get(
                           {maps.keyOf(*method), key.scene, key.window, key.side}, score, now),
                       now);
  };
  const auto surface = stages.cache<SurfaceCache>(method).get(
      {result.fit, maps.scene, window, wanted.side}, trace, execution.during("Drawing the maps"));
  constexpr Index kMostRowsForTrainingError = 500;
  if (const Examples& train = maps.data->train; train.rows() <= kMostRowsForTrainingError)
    result.trainingError =
        predictionError(result.fit->model.predict(train.inputs, execution.quiet()).values,
                        train.targets, maps.data->outcome().task);
  const bool process = maps.settings.fitsRidge(*method) &&
                       maps.data->outcome().task == Task::Regression &&
                       !maps.data->outcome().logShift;
  if (process && wanted.samples) {
    const auto sample = [&](const auto&, const Execution& now) {
      return sampleFunctions(PriorOrPosterior::Posterior, maps, result, *maps.scene, window, now);
    };
    const auto samples = stages.cache<PosteriorSampleCache>(method).get(
        {{maps.keyOf(*method), maps.scene, window}, maps.settings.seed}, sample,
        execution.during("Sampling the posterior"));
    maps.samples[method] = samples;
  }
  // A forecast comes with its band, unless that would be slow.
  constexpr Index kMostRowsForBand = 3000;
  if (process && (wanted.uncertainty || (wanted.forecastBand && maps.scene->heldOut &&
                                         result.fit->trainRows <= kMostRowsForBand))) {
    addDeviations(maps, result, window, stages, execution.during("Finding the uncertainty"));
  } else {
    stages.cache<PosteriorCache>(method) = {};
  }
  maps.surfaces[method] = surface;
}

}  // namespace

std::optional<DecisionMap> DecisionMaps::mapOf(const Method& method) const {
  if (!surfaces.contains(&method)) return std::nullopt;
  return DecisionMap{*this,
                     *find(method),
                     scene,
                     surfaces.at(&method),
                     deviations.contains(&method) ? deviations.at(&method) : nullptr,
                     baselines,
                     samples.contains(&method) ? samples.at(&method) : nullptr};
}

DecisionMaps fitDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                             const SnapshotSink<DecisionMaps>& onSnapshot) {
  DecisionMaps maps(stages.prepare(request.document, execution));
  if ((request.maps.uncertainty || request.maps.samples) &&
      maps.data->train.rows() > kMostRowsToHoldKernel)
    maps.settings.limitRowsForPosterior();
  const Execution threaded = maps.withItsThreads(execution);
  maps.scene = sceneOf(maps, request.maps.slice, stages, threaded);

  const std::vector<const Method*> order = trainingOrder(maps, stages);
  for (const Method* method : order) {
    maps.attempt(*method, [&] {
      addFit(maps, *method, request.timeLimit, stages, threaded);
      for (MethodFit& result : maps.trained) {
        if (result.method == method) addMap(maps, result, request.maps, stages, threaded);
      }
    });
    std::erase_if(maps.trained,
                  [&](const MethodFit& result) { return !maps.surfaces.contains(result.method); });
    // Exact ridge's map is not worth a redraw of its own, as the next is about to show its
    // boundary.
    if (onSnapshot && method != order.back() && method != &exactMethod()) onSnapshot(maps);
  }
  maps.stage = DecisionMaps::Stage::PicturesDone;
  return maps;
}

DecisionMaps drawDecisionMaps(const MapRequest& request, Stages& stages, const Execution& execution,
                              const SnapshotSink<DecisionMaps>& onSnapshot) {
  DecisionMaps maps = fitDecisionMaps(request, stages, execution, onSnapshot);
  const Execution threaded = maps.withItsThreads(execution);
  if (onSnapshot) onSnapshot(maps);

  measureKernelErrors(maps, stages, threaded);
  raiseDoubts(maps, stages, threaded);
  maps.stage = DecisionMaps::Stage::Done;
  return maps;
}

}  // namespace bochner
