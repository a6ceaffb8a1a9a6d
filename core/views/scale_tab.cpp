#include "core/figures/descent_figures.h"
#include "core/figures/scale.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

SharedResult analyseScale(const TabRequest& request, const TabContext& context) {
  if (request.descent)
    return std::make_shared<DoubleDescent>(
        traceDoubleDescent({request.document, {request.maps.slice}, context.timeLimit},
                           context.stages, context.execution));
  return std::make_shared<ScaleCurves>(traceScaleCurves({request.document, context.timeLimit},
                                                        context.stages, context.execution,
                                                        context.sink<ScaleCurves>()));
}

void listScaleFigures(FigureCatalogue& catalogue) {
  if (!catalogue.hasTarget()) return;
  catalogue.addSheet("double-descent", [&catalogue] {
    const MapRequest request{catalogue.contents().document,
                             {catalogue.contents().view.maps.slice},
                             catalogue.options().timeLimit};
    return descentSheet(
        catalogue.checked(traceDoubleDescent(request, catalogue.stages(), catalogue.execution())));
  });
  const auto scale = computedOnce([&catalogue] {
    ScaleCurves traced = traceScaleCurves({catalogue.contents().document, kScaleTab.timeLimit},
                                          catalogue.stages(), catalogue.execution());
    catalogue.check(traced);
    return traced;
  });
  catalogue.addSheet("scale", [scale] {
    return Sheet{rowOf({timeAgainstRows(scale()), memoryAgainstRows(scale())}),
                 rowOf({errorAgainstRows(scale()), errorAgainstTime(scale())})};
  });
  const auto addOne = [&](const char* name, std::optional<Figure> (*build)(const ScaleCurves&)) {
    catalogue.addSheet(name, [scale, build] { return Sheet{rowOf({build(scale())})}; });
  };
  addOne("scale-time", timeAgainstRows);
  addOne("scale-memory", memoryAgainstRows);
  if (catalogue.setup().data->test.rows() == 0) return;
  addOne("scale-error", errorAgainstRows);
  addOne("scale-trade-off", errorAgainstTime);
}

}  // namespace

constinit const Tab kScaleTab{.id = "scale",
                              .name = "Scale",
                              .analyse = analyseScale,
                              .listFigures = listScaleFigures,
                              .frame = nullptr,
                              .timeLimit = 2};

}  // namespace bochner
