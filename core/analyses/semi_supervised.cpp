#include "core/analyses/semi_supervised.h"

#include "core/analyses/unlabelled_rows.h"
#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/settings/validation.h"
#include "core/training/stage_cache.h"
#include "core/unlabelled/semi_supervised.h"

namespace bochner {
namespace {

/// The graph holds at most this many rows, the labelled ones first.
constexpr Index kMostGraphRows = 50'000;

struct GraphKey {
  FitKey fit;
  double smoothness = 0;

  bool operator==(const GraphKey&) const = default;
};

struct GraphFitCache : StageCache<GraphKey, const Fit> {};
struct LabelsAloneCache : StageCache<GraphKey, const Fit> {};

GraphKey graphKey(const Setup& setup, const Method& method) {
  GraphKey key{setup.keyOf(method), setup.settings.unlabelled.smoothness};
  key.fit.features.trainRows = std::min(key.fit.features.trainRows, kMostGraphRows);
  return key;
}

Fit fitWithGraph(const GraphKey& wanted, const Execution& execution) {
  const FitKey& key = wanted.fit;
  const PreparedData& data = *key.features.data;
  Stopwatch stopwatch;
  FeatureSpace space = spaceOf(key.features, execution);
  const std::vector<Edge> graph =
      wanted.smoothness > 0
          ? neighbourGraph(key.features.rows().dense(), execution.during("Finding neighbours"))
          : std::vector<Edge>();
  const double featureSeconds = stopwatch.lap();
  const CentredTargets targets = centredTargets(
      data.train.targets.head(std::min(data.labelledRows(), space.rows())), data.outcome());
  Solution solution =
      solveSemiSupervised(space, graph, targets.values, key.penalty, wanted.smoothness, execution);
  solution.summary.featureSeconds = featureSeconds;
  solution.summary.solveSeconds = stopwatch.seconds();
  std::vector<std::string> warnings = space.warnings();
  if (space.rows() <= data.labelledRows() && data.labelledRows() < data.train.rows())
    warnings.emplace_back("the labels fill the row limit, so no unlabelled row is used");
  return withTestResults(
      {.model = {data.schema, space.map(), std::move(solution.weights), targets.means},
       .warnings = warnings},
      solution.summary, key, execution);
}

Workload graphWorkload(const FeatureKey& key) {
  // Typical counts, from fits on the bundled data.
  constexpr double kSteps = 300;
  constexpr double kNumbersPerRow = 60;

  const Forecast forecast = forecastSpace(key);
  const DesignCosts& design = forecast.design;
  const auto outputs = static_cast<double>(key.data->outcome().outputs());
  // The search tree visits more rows with each input, until it saves nothing.
  const auto inputs = static_cast<double>(key.data->inputs());
  const Work neighbours{design.rows * 6 * inputs *
                        std::min(design.rows, 100 * std::pow(1.5, inputs))};
  const bool dense = key.method->drawsFeatures() && !design.sparse;
  const Work solving = dense && design.columns <= kMostFactorisedColumns
                           ? Work{5 * design.rows * design.columns * design.columns}
                           : productWork(design, kSteps, outputs);
  const Work work = forecast.drawing + neighbours + solving;
  const double side = dense ? std::min<double>(design.columns, kMostFactorisedColumns) : 0;
  return {work,
          work,
          {},
          spaceBytes(forecast, outputs, kNumbersPerRow) + sizeof(double) * 2 * side * side};
}

std::optional<std::string> graphMemoryProblem(const GraphKey& key) {
  return memoryProblem(key.fit.features,
                       [](const FeatureKey& resized) { return graphWorkload(resized).bytes; });
}

void addGraphFit(Fits& fits, const Method& method, TimeLimit limit, Stages& stages,
                 const Execution& execution) {
  requireRidge(method);
  const GraphKey key = graphKey(fits, method);
  if (!stages.cache<GraphFitCache>(&method).find(key)) {
    stages.makeRoom([&] { return graphMemoryProblem(key); });
    if (const auto cost =
            costOverLimit(limit, graphWorkload(key.fit.features), key.fit.features.threads))
      return fits.postpone(method, *cost);
  }
  const auto fit = stages.cache<GraphFitCache>(&method).get(
      key, fitWithGraph, execution.during("Training " + std::string(method.name)));
  fits.add({&method, fit, fit->seconds});
  fits.baselines = baselinesOf(fits, false, stages, execution);
}

std::shared_ptr<const Fit> fitLabelsAlone(const Setup& setup, const Method& method, Stages& stages,
                                          const Execution& execution) {
  GraphKey key = graphKey(setup, method);
  key.smoothness = 0;
  key.fit.features.trainRows = std::min(key.fit.features.trainRows, setup.data->labelledRows());
  const auto fitAlone = [](const GraphKey& labelled, const Execution& fitting) {
    Fit alone = fitWithGraph(labelled, fitting);
    alone.warnings.clear();  // It is meant to have only some of the rows.
    return alone;
  };
  return stages.cache<LabelsAloneCache>(&method).get(key, fitAlone, execution);
}

}  // namespace

Fits trainSemiSupervised(const Document& document, Stages& stages, const Execution& execution) {
  throwIfAny(validate(document.settings));
  for (const Method* method : document.settings.methods) requireRidge(*method);
  if (!document.settings.fitting.isRidge())
    throw SettingsError("Learning from few labels needs the squared loss, and no steps.");
  Fits fits(stages.prepare(document, execution, RowUse::PartlyLabelled));
  const Execution threaded = fits.withItsThreads(execution);
  for (const Method* method : fits.settings.methods)
    addGraphFit(fits, *method, {}, stages, threaded);
  measureKernelErrors(fits, stages, threaded);
  raiseDoubts(fits, stages, threaded);
  fits.stage = Fits::Stage::Done;
  return fits;
}

Cost predictSemiSupervisedCost(const Setup& setup, const Method& method) {
  requireRidge(method);
  const GraphKey key = graphKey(setup, method);
  if (const auto problem = graphMemoryProblem(key)) throw SettingsError(*problem);
  return costOf(graphWorkload(key.fit.features), key.fit.features.threads, 0);
}

SemiSupervisedMaps drawSemiSupervisedMaps(const MapRequest& request, Stages& stages,
                                          const Execution& execution) {
  SemiSupervisedMaps maps(stages.prepare(request.document, execution, RowUse::PartlyLabelled));
  const Execution threaded = maps.withItsThreads(execution);
  for (const Method* method : maps.acceptedMethods())
    maps.attempt(*method, [&] { addGraphFit(maps, *method, request.timeLimit, stages, threaded); });

  const Execution drawing = threaded.during("Drawing the maps");
  const auto scene = sceneOf(maps, request.maps.slice, stages, drawing);
  const auto mapOf = [&](const MethodFit& result) {
    const SurfaceKey key{result.fit, scene, scene->home, request.maps.side};
    const auto surface = std::make_shared<Surface>(makeSurface(
        key, result.fit->model.scoresOnPlane(scene->lattice(key.window, key.side), drawing),
        drawing));
    return DecisionMap{maps, result, scene, surface};
  };
  for (const MethodFit& result : maps.trained) {
    maps.attempt(*result.method, [&] {
      const auto alone = fitLabelsAlone(maps, *result.method, stages, drawing);
      maps.labelsAlone.emplace(result.method, mapOf({result.method, alone}));
      maps.withGraph.emplace(result.method, mapOf(result));
    });
  }
  measureKernelErrors(maps, stages, threaded);
  maps.stage = SemiSupervisedMaps::Stage::Done;
  return maps;
}

}  // namespace bochner
