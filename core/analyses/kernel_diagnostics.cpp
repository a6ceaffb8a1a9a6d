#include "core/analyses/kernel_diagnostics.h"

#include <numeric>

namespace bochner {

KernelDiagnostics::KernelDiagnostics(const DiagnosticsRequest& request, Stages& stages,
                                     const Execution& execution)
    : AnalysisResult(
          stages.prepare(request.document, execution, usualRowUse(request.document.source))),
      scene(sceneOf(*this, request.slice, stages, withItsThreads(execution))) {
  stage = Stage::Done;  // None of them hands out snapshots.
}

std::vector<InspectedMap> KernelDiagnostics::inspectedMaps(Index mostDraws) const {
  const Index wanted = std::min(settings.draws, mostDraws);
  std::vector<InspectedMap> maps;
  for (const Method* method : acceptedMethods()) {
    if (!method->drawsFeatures()) continue;
    const Index draws = std::min(affordableDraws(*method, settings.draws), wanted);
    maps.push_back({method, draws, draws < wanted});
  }
  return maps;
}

Index KernelDiagnostics::affordableDraws(const Method& method, Index wanted) const {
  // A page draws a map about eight times and scores this many rows with it, in about a second.
  constexpr double kTimesDrawn = 8;
  constexpr double kRowsScored = 20'000;
  constexpr double kMostWork = 4e10;
  const Family& family = *method.family;
  const auto work = [&](Index draws) {
    const Forecast forecast =
        family.forecast({settings.scaledKernel(), draws},
                        data->train.sample(family.adaptive ? data->train.rows() : 2));
    return (kTimesDrawn * forecast.drawing + kRowsScored * forecast.scoringRow).nominal();
  };
  Index draws = wanted;
  while (draws > 1 && work(draws) > kMostWork)
    draws = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(draws - 1)));
  return draws;
}

DrawnFeatures KernelDiagnostics::draw(const Method& method, Index draws, const Rows& rows,
                                      const Execution& execution, std::uint32_t seedOffset) const {
  const Family& family = *method.family;
  return family.draw({settings.scaledKernel(), draws, settings.seed + seedOffset},
                     family.adaptive ? Rows(data->train.inputs) : rows, execution);
}

Matrix KernelDiagnostics::sortedSample() const {
  constexpr Index kSampleRows = 128;
  std::vector<Index> order(std::min(kSampleRows, data->train.rows()));
  std::iota(order.begin(), order.end(), 0);
  const bool classes = data->outcome().task == Task::Classification;
  const auto place = [&](Index row) {
    const ScenePoint& point = scene->trainPoints[row];
    return std::pair(classes && point.labelled() ? point.target : -1, point.position.x);
  };
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return place(a) < place(b); });
  return picked(data->train.inputs, order).dense();
}

Execution KernelDiagnostics::working(const Execution& execution) const {
  return withItsThreads(execution).during("Looking inside the features").quiet();
}

}  // namespace bochner
