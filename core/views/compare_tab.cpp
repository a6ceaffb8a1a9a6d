#include "core/base/errors.h"
#include "core/figures/captions.h"
#include "core/figures/compare.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

/// Sweeps run apart from this. The present fits are made so that they can be pinned.
SharedResult analyseForPins(const TabRequest& request, const TabContext& context) {
  const auto maps = std::make_shared<DecisionMaps>(
      drawDecisionMaps({request.document, request.maps, context.timeLimit}, context.stages,
                       context.execution, context.sink<DecisionMaps>()));
  timeAgain(*maps, context.stages, maps->withItsThreads(context.execution));
  return maps;
}

NamedSheet sweepSheet(const SweepTable& table, std::optional<Measure> measure) {
  const SweepRequest& request = table.request();
  return {{},
          {measure ? sweepFigures(table, *measure) : sweepMaps(table)},
          describeSettings(request.source, request.settings, request.axes)};
}

Sheet pinSheet(std::span<const Pin> pins) {
  constexpr std::size_t kAcross = 3;
  Sheet sheet{{pinnedTradeOffs(pins)}};
  for (const Pin& pin : pins) {
    if (sheet.back().size() == kAcross) sheet.emplace_back();
    sheet.back().push_back(pinnedMap(pin));
  }
  return sheet;
}

NamedSheet sweepAnew(FigureCatalogue& catalogue, const std::vector<AxisChoice>& plan,
                     std::optional<Measure> measure) {
  const WorkspaceContents& contents = catalogue.contents();
  const Execution& execution = catalogue.execution();
  Stages& stages = catalogue.stages();
  SweepRequest request = plannedSweep(contents.document.source, contents.document.settings, plan,
                                      contents.view.maps.slice, stages, execution);
  if (const std::vector<SweepAxis>& axes = catalogue.options().axes; !axes.empty()) {
    if (axes.size() > 2)
      throw SettingsError("A figure can show one or two varied settings, but no more.");
    request.axes = axes;
    request.draws = axes.size() == 1 ? 3 : 1;
  }
  if (measure) request.maps.reset();
  requireFeasible(request, stages, execution);
  SweepTable table(request);
  sweep(request, stages, execution, [&](const SweepRun& cell) { table.add(SweepEntry(cell)); });
  return sweepSheet(table, measure);
}

void listSweeps(FigureCatalogue& catalogue) {
  const WorkspaceContents& contents = catalogue.contents();
  const std::optional<Measure> shown = contents.view.appearance.compare.measure;
  const auto addSweep = [&](const char* name, const std::vector<AxisChoice>& plan,
                            std::optional<Measure> measure) {
    if (catalogue.options().sweeps)
      catalogue.add(name,
                    [&catalogue, plan, measure] { return sweepAnew(catalogue, plan, measure); });
  };
  if (contents.sweep && catalogue.options().axes.empty()) {
    catalogue.add("compare",
                  [&contents, shown] { return sweepSheet(contents.sweep->table, shown); });
  } else {
    addSweep("compare", contents.view.sweepPlan, shown);
  }

  const auto grid = [&](Index steps) {
    return std::vector<AxisChoice>{
        {.setting = &fields::kLengthScale, .steps = steps},
        {.setting = contents.document.settings.methods[0]->learner->penalty, .steps = steps}};
  };
  const Measure measure = shown.value_or(Measure::Validation);
  addSweep("sweep-curves", {{&fields::kLengthScale}}, measure);
  addSweep("sweep-heat-map", grid(8), measure);
  addSweep("sweep-maps", grid(4), std::nullopt);
}

void listCompareFigures(FigureCatalogue& catalogue) {
  if (catalogue.hasTarget()) listSweeps(catalogue);
  const std::vector<Pin>& pins = catalogue.contents().pins;
  if (!pins.empty()) catalogue.add("pins", [&pins] { return NamedSheet{{}, pinSheet(pins)}; });
}

}  // namespace

constinit const Tab kCompareTab{.id = "compare",
                                .name = "Compare",
                                .analyse = analyseForPins,
                                .listFigures = listCompareFigures,
                                .frame = nullptr};

}  // namespace bochner
