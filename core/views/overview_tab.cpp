#include "core/analyses/overview.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/error_curves.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/time_figure.h"
#include "core/views/figure_catalogue.h"

namespace bochner {
namespace {

SharedResult analyseOverview(const TabRequest& request, const TabContext& context) {
  return std::make_shared<Overview>(
      makeOverview({request.document, request.maps, context.timeLimit}, context.stages,
                   context.execution, context.sink<Overview>()));
}

NamedSheet mapsFrame(const TabRequest& request, MapStyle style, const TabContext& context) {
  const DecisionMaps maps = drawDecisionMaps({request.document, request.maps, context.timeLimit},
                                             context.stages, context.execution);
  return {{}, {mapFigures(maps, style)}, describeSettings(maps)};
}

/// The results behind the Overview's figures. A figure asks for no more than it shows.
class OverviewResults {
 public:
  explicit OverviewResults(FigureCatalogue& catalogue)
      : catalogue_(catalogue), whole_(catalogue.options().overview) {}

  const Overview& whole() {
    if (!whole_)
      whole_ = std::make_shared<Overview>(
          makeOverview(request(), catalogue_.stages(), catalogue_.execution()));
    catalogue_.check(*whole_);
    return *whole_;
  }

  const DecisionMaps& maps() {
    if (whole_) return *whole_;
    if (!maps_) maps_.emplace(draw(request()));
    return *maps_;
  }

  Fits timed() {
    Fits fits = maps();
    if (!whole_) timeAgain(fits, catalogue_.stages(), catalogue_.execution());
    return fits;
  }

  DecisionMaps withUncertainty(bool samples = false) {
    MapRequest uncertain = request();
    uncertain.maps.samples = samples;
    uncertain.maps.uncertainty = true;
    return draw(uncertain);
  }

 private:
  MapRequest request() const {
    return {catalogue_.contents().document, catalogue_.contents().view.maps,
            catalogue_.options().timeLimit};
  }

  DecisionMaps draw(const MapRequest& wanted) {
    DecisionMaps drawn = drawDecisionMaps(wanted, catalogue_.stages(), catalogue_.execution());
    catalogue_.check(drawn);
    return drawn;
  }

  FigureCatalogue& catalogue_;
  std::shared_ptr<const Overview> whole_;
  std::optional<DecisionMaps> maps_;
};

/// A row with what `figureOf` gives for each method that is trained.
Sheet forEachFit(const Fits& fits,
                 const std::function<std::optional<Figure>(const Method&)>& figureOf) {
  Sheet sheet(1);
  for (const MethodFit& result : fits.trained) {
    if (const std::optional<Figure> figure = figureOf(*result.method)) sheet[0].push_back(*figure);
  }
  return sheet;
}

/// With a difference, the reference has no map of its own.
Sheet mapSheet(const DecisionMaps& maps, MapStyle style) {
  return forEachFit(maps, [&](const Method& method) {
    return style.difference && &method == maps.reference() ? std::nullopt
                                                           : mapFigure(maps, method, style);
  });
}

Sheet overviewSheet(const Overview& overview, MapStyle style) {
  Sheet sheet = mapSheet(overview, style);
  sheet.push_back(
      rowOf({kernelErrorFigure(overview), testErrorFigure(overview), timeFigure(overview)}));
  std::erase_if(sheet[1], [](const Figure& figure) { return figure.x.label.empty(); });
  if (!overview.trained.empty() && overview.data->inputs() > 2)
    sheet[0].push_back(predictionFigure(overview, *overview.trained[0].method).value());
  return sheet;
}

Sheet uncertaintySheet(const DecisionMaps& maps) {
  return forEachFit(maps, [&](const Method& method) {
    return maps.deviations.contains(&method) ? mapFigure(maps, method, {}) : std::nullopt;
  });
}

Sheet predictionSheet(const Fits& fits) {
  return forEachFit(fits, [&](const Method& method) { return predictionFigure(fits, method); });
}

void listOverviewFigures(FigureCatalogue& catalogue) {
  if (!catalogue.hasTarget()) return;
  const auto results = std::make_shared<OverviewResults>(catalogue);
  const MapStyle style = catalogue.contents().view.appearance.maps;
  const Settings& settings = catalogue.setup().settings;
  const std::vector<const Method*>& methods = settings.methods;
  const bool tested = catalogue.setup().data->test.rows() > 0;

  catalogue.addSheet("overview", [=] { return overviewSheet(results->whole(), style); });
  catalogue.addSheet("maps", [=] { return mapSheet(results->maps(), style); });
  for (const Method* method : methods)
    catalogue.addSheet("map-" + std::string(method->id),
                       [=] { return Sheet{rowOf({mapFigure(results->maps(), *method, style)})}; });
  if (methods.size() > 1 &&
      !std::all_of(methods.begin(), methods.end(), std::mem_fn(&Method::drawsFeatures)))
    catalogue.addSheet("difference", [=] {
      return results->maps().reference() != nullptr
                 ? mapSheet(results->maps(), {.difference = true})
                 : Sheet();
    });
  if (settings.data.task == Task::Regression &&
      std::any_of(methods.begin(), methods.end(), std::mem_fn(&Method::isRidge))) {
    catalogue.addSheet("uncertainty", [=] { return uncertaintySheet(results->withUncertainty()); });
    catalogue.addSheet("samples", [=] { return uncertaintySheet(results->withUncertainty(true)); });
  }
  if (tested) catalogue.addSheet("predictions", [=] { return predictionSheet(results->maps()); });
  if (settings.drawsFeatures())
    catalogue.addSheet("kernel-error",
                       [=] { return Sheet{rowOf({kernelErrorFigure(results->whole())})}; });
  if (settings.drawsFeatures() && tested)
    catalogue.addSheet("test-error",
                       [=] { return Sheet{rowOf({testErrorFigure(results->whole())})}; });
  catalogue.addSheet("time", [=] { return Sheet{rowOf({timeFigure(results->timed())})}; });
}

}  // namespace

constinit const Tab kOverviewTab{.id = "overview",
                                 .name = "Overview",
                                 .analyse = analyseOverview,
                                 .listFigures = listOverviewFigures,
                                 .frame = mapsFrame};

}  // namespace bochner
