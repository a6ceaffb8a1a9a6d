#include "core/figures/decision_map.h"

#include <set>

#include "core/analyses/boundaries.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/scene_layers.h"

namespace bochner {
namespace {

class MapBuilder {
 public:
  MapBuilder(const DecisionMap& map, MapStyle style, const DecisionMap* other,
             std::string otherName)
      : map_(map),
        scene_(*map.scene),
        outcome_(map.setup.data->outcome()),
        result_(map.result),
        surface_(*map.surface),
        exact_(other != nullptr ? other->surface.get() : nullptr),
        exactDeviations_(other != nullptr ? other->deviations.get() : nullptr),
        exactName_(std::move(otherName)),
        style_(style) {}

  Figure build() {
    figure_ = {.title = titleOf(*result_.method, map_.setup.settings),
               .titleInk = inkOf(*result_.method),
               .subtitle = describeAccuracy(result_, map_.setup),
               .caveats = result_.fit->warnings,
               .x = axisOf(scene_.across, surface_.window.x),
               .y = axisOf(scene_.up, surface_.window.y)};
    for (const Doubt& doubt : result_.doubts) {
      const bool ofTestRows = doubt.kind == Doubt::Kind::NoBetterThanConstant;
      if (!doubt.brief.empty())
        figure_.caveats.push_back(doubt.brief +
                                  (ofTestRows && style_.testPoints ? " on the test rows" : ""));
    }
    for (const std::string& caveat : sharedCaveats(map_.setup, scene_, map_.baselines))
      figure_.caveats.push_back(caveat);
    if (style_.testPoints && result_.trainingError)
      figure_.caveats.insert(
          figure_.caveats.begin(),
          "training " + nameOf(Metric::Error, outcome_.task) + " " +
              formatMeasure(Metric::Error, *result_.trainingError, outcome_.task));
    if (result_.posterior && result_.posterior->correction)
      figure_.caveats.emplace_back("SD rescaled to held-out rows");
    if (showsDifference())
      figure_.title.insert(nameOf(*result_.method, map_.setup.settings).size(), " − " + exactName_);
    if (reachesFarFromTheData())
      figure_.caveats.emplace_back("far from the points, the fit is extrapolated");
    if (scene_.oneInput) {
      addFittedCurves();
    } else {
      addRegions();
    }
    if (showsUncertainty())
      scene_.oneInput
          ? addBand()
          : void(figure_.caveats.emplace_back("the shading is the predictive SD, with noise"));
    if (map_.deviations && map_.deviations->size() == 0)
      figure_.caveats.emplace_back("too many rows and columns for uncertainty");
    if (showsSamples() && scene_.oneInput) addSampleCurves();
    if (scene_.heldOut) addStretches(*scene_.heldOut);
    addData();
    return std::move(figure_);
  }

 private:
  bool classes() const { return outcome_.task == Task::Classification; }
  bool showsDifference() const { return style_.difference && exact_ != nullptr; }
  bool showsExact() const { return style_.exactBoundary && exact_ != nullptr; }

  bool showsUncertainty() const {
    return map_.deviations && map_.deviations->size() > 0 && !showsDifference() &&
           (scene_.oneInput || !showsSamples());
  }
  bool showsSamples() const { return map_.samples && !showsDifference(); }

  void addSampleCurves() {
    LineLayer curves{{}, inkOf(*result_.method).faded(0.55), 1};
    for (const auto& sample : map_.samples->colwise()) curves.curves.push_back(curveOf(sample));
    figure_.legend.push_back({"samples", curves.ink});
    figure_.lines.insert(figure_.lines.begin(), std::move(curves));
  }

  /// Tints the held-out stretch, from far below the plot to far above it.
  void addStretches(Interval heldOut) {
    if (heldOut.length() <= 0) return;
    const Interval height = scene_.home.y.padded(50);
    const Ink ink = Ink{Ink::Role::Accent}.faded(0.09);
    const auto edge = [&](double y) { return Polyline{{heldOut.low, y}, {heldOut.high, y}}; };
    figure_.bands.insert(figure_.bands.begin(), {edge(height.low), edge(height.high), ink});
    figure_.legend.push_back({"held out", ink.faded(2), LegendEntry::Symbol::Swatch});
  }

  HeatLayer uncertaintyLayer() const {
    const Vector& deviations = *map_.deviations;
    const Vector& yardstick = exactDeviations_ != nullptr ? *exactDeviations_ : deviations;
    HeatLayer heat = latticeLayer(surface_.window, nearestWhole(std::sqrt(deviations.size())));
    heat.values.assign(deviations.begin(), deviations.end());
    heat.scale = Interval{yardstick.minCoeff(), yardstick.maxCoeff()}.padded(0);
    heat.quantity = "predictive SD";
    return heat;
  }

  /// A surface's curve, `times` deviations up. The deviations are on a coarser lattice.
  Polyline offsetCurve(const Surface& surface, const Vector& deviations, double times) const {
    const Vector places =
        Vector::LinSpaced(surface.width, 0, static_cast<double>(deviations.size() - 1));
    return curveOf(surface.scores.col(0) + times * places.unaryExpr([&](double place) {
      const Index below = std::min(static_cast<Index>(place), deviations.size() - 2);
      return std::lerp(deviations(below), deviations(below + 1),
                       place - static_cast<double>(below));
    }));
  }

  void addBand() {
    const Ink ink = inkOf(*result_.method);
    figure_.bands.push_back({offsetCurve(surface_, *map_.deviations, -2),
                             offsetCurve(surface_, *map_.deviations, 2), ink.faded(0.2)});
    figure_.legend.push_back({"±2 SD, with noise", ink.faded(0.3), LegendEntry::Symbol::Swatch});
    if (const Vector* exact = exactDeviations_; exact != nullptr && showsExact())
      figure_.lines.push_back({{offsetCurve(*exact_, *exact, -2), offsetCurve(*exact_, *exact, 2)},
                               {},
                               1.2,
                               Dash::Dotted});
  }

  bool reachesFarFromTheData() const {
    const auto beyond = [](Interval shown, Interval home) {
      return !home.padded(0.4).contains(shown.low) || !home.padded(0.4).contains(shown.high);
    };
    return beyond(surface_.window.x, scene_.home.x) || beyond(surface_.window.y, scene_.home.y);
  }

  void addExactLine(std::vector<Polyline> curves, Ink ink = {}, std::string name = {}) {
    figure_.lines.push_back(
        {std::move(curves), ink, scene_.heldOut ? 1 : 1.2, Dash::Dashed, std::move(name)});
  }

  /// From the least probability that a predicted class can have.
  void shadeByProbability(HeatLayer& heat, const Calibration& calibration) {
    const double threshold = calibration.threshold;
    heat.quantity = "probability";
    heat.scale.low = outcome_.outputs() == 1 ? std::min(threshold, 1 - threshold)
                                             : 1 / static_cast<double>(outcome_.classCount());
    figure_.caveats.push_back(
        "the shading is the probability" +
        (outcome_.outputs() == 1 ? ", and the boundary is at " + formatExact(threshold) : ""));
  }

  /// The scores at which the second class has some probabilities, and the threshold among them.
  void addProbabilityLevels(const Calibration& calibration) {
    const Interval across = surface_.window.x;
    for (const double probability : std::set{0.1, calibration.threshold, 0.9}) {
      const double score = calibration.scoreAt(probability);
      if (!figure_.y.range.contains(score)) continue;
      const bool decides = probability == calibration.threshold;
      const Ink ink{decides ? Ink::Role::Accent : Ink::Role::Muted};
      figure_.lines.push_back(
          {{{{across.low, score}, {across.high, score}}}, ink, 1.2, Dash::Dotted});
      figure_.labels.push_back(
          {{across.high, score + 0.1},
           (decides ? "threshold " : "probability ") + formatExact(probability),
           ink,
           Label::Anchor::Right});
    }
  }

  /// The hinge loss is zero for a row that lies beyond its margin, where the score is ±1.
  bool hasMargins() const {
    return outcome_.classCount() == 2 && !showsDifference() &&
           (result_.method->hasSupportVectors() ||
            map_.setup.settings.fitting.loss != Loss::Squared);
  }

  void addMargins() {
    LineLayer margins{{}, inkOf(*result_.method), 1.3, Dash::Dotted};
    for (const double level : {-1, 1})
      std::ranges::move(
          traceBoundaries(surface_.scores.array() - level, surface_.width, surface_.window),
          std::back_inserter(margins.curves));
    figure_.legend.push_back({"f = ±1", margins.ink, LegendEntry::Symbol::Line, Dash::Dotted});
    figure_.lines.push_back(std::move(margins));
  }

  void addRegions() {
    HeatLayer heat = latticeLayer(surface_.window, surface_.width);
    if (showsSamples()) {
      heat = latticeLayer(surface_.window, nearestWhole(std::sqrt(map_.samples->rows())));
      heat.values.assign(map_.samples->col(0).begin(), map_.samples->col(0).end());
      heat.scale = scene_.targets.padded(0);
      heat.quantity = outcome_.name;
      figure_.caveats.emplace_back("the shading is one sample, and the contours are the mean");
    } else if (showsUncertainty()) {
      heat = uncertaintyLayer();
    } else if (showsDifference()) {
      heat.values = differences(surface_);
      heat.palette = HeatLayer::Palette::Diverging;
      heat.scale = differenceScale();
      heat.quantity = "score less " + exactName_ + "'s";
    } else if (classes()) {
      heat.values = surface_.strengths;
      heat.palette = HeatLayer::Palette::Classes;
      heat.quantity = "margin";
      heat.classes = surface_.classes;
      heat.classNames = outcome_.classes;
      if (surface_.calibration) shadeByProbability(heat, *surface_.calibration);
    } else {
      heat.values.assign(surface_.scores.col(0).begin(), surface_.scores.col(0).end());
      heat.scale = scene_.targets.padded(0);
      heat.quantity = outcome_.name;
    }
    if (scene_.picture && heat.quantity == outcome_.name) heat.palette = HeatLayer::Palette::Grey;
    figure_.heat.push_back(std::move(heat));
    if (scene_.picture) return;

    figure_.lines.push_back({surface_.curves, inkOf(*result_.method), classes() ? 2.2 : 1.6});

    if (hasMargins()) addMargins();
    if (!classes())
      figure_.legend.push_back(
          {"every " + formatNumber(surface_.contourStep), inkOf(*result_.method)});
    if (showsExact()) {
      addExactLine(exact_->curves);
      figure_.legend.push_back({exactName_, {}, LegendEntry::Symbol::Line, Dash::Dashed});
    }
  }

  /// With many classes, in the score of the class that exact ridge predicts.
  std::vector<double> differences(const Surface& surface) const {
    std::vector<double> values(surface.scores.rows());
    for (Index node = 0; node < surface.scores.rows(); ++node) {
      const Index output =
          surface.scores.cols() > 1 && !scene_.oneInput ? exact_->classes[node] : 0;
      values[node] = surface.scores(node, output) - exact_->scores(node, output);
    }
    return values;
  }

  /// Fixed by the targets, so that it is the same for every method and every D.
  Interval differenceScale() const {
    const double reach = classes() ? 1 : scene_.targets.padded(0).length() / 4;
    return {-reach, reach};
  }

  Polyline curveOf(const Vector& values) const { return curveAcross(surface_.window.x, values); }

  void addFittedCurves() {
    const bool several = surface_.scores.cols() > 1;
    const Ink methodInk = inkOf(*result_.method);
    for (int output = 0; output < surface_.scores.cols(); ++output) {
      const Ink ink = several ? Ink{Ink::Role::Class, output} : methodInk;
      const std::string name =
          several ? outcome_.classes[output] : std::string(result_.method->name);
      Vector values = surface_.scores.col(output);
      if (showsDifference()) values -= exact_->scores.col(output);
      figure_.lines.push_back(
          {{curveOf(values)}, ink, scene_.heldOut ? 1 : 2.2, Dash::Solid, name});
      if (!showsExact()) continue;
      addExactLine({curveOf(showsDifference() ? Vector::Zero(values.size())
                                              : Vector(exact_->scores.col(output)))},
                   several ? ink : Ink{}, several ? "" : exactName_);
    }
    if (!several) figure_.legend.push_back({"fit", methodInk});
    if (!several && surface_.calibration && !showsDifference())
      addProbabilityLevels(*surface_.calibration);
    if (showsExact())
      figure_.legend.push_back({exactName_, {}, LegendEntry::Symbol::Line, Dash::Dashed});
    if (showsDifference())
      figure_.y = {scene_.up.name + " less " + exactName_ + "'s", differenceScale()};
  }

  void addScatters(const std::vector<ScenePoint>& all, Marker marker) {
    const bool overSurface = !classes() && !scene_.oneInput;
    const double size =
        markerSize(std::ssize(scene_.trainPoints)) * (overSurface || scene_.heldOut ? 0.6 : 1);
    ScatterLayer unlabelled{{}, {Ink::Role::Muted, 0, 0.6}, 0.6 * size};
    std::vector<Point> points;
    std::vector<Ink> inks;
    for (const ScenePoint& point : all) {
      (point.labelled() ? points : unlabelled.points).push_back(point.position);
      if (point.labelled())
        inks.push_back(classes() || overSurface ? inkOfTarget(point.target, scene_, outcome_)
                                                : Ink{Ink::Role::Muted, 0, 0.7});
    }
    if (!unlabelled.points.empty()) figure_.scatters.push_back(unlabelled);
    // A few labels must stand out.
    const bool few = 4 * points.size() < unlabelled.points.size();
    addPoints(figure_, points, inks, few ? 10 : size, few ? Marker::Rimmed : marker);
  }

  /// The scene shows the first training rows.
  void ringSupportVectors(const std::vector<Index>& rows) {
    // Many rings are fainter, so that they do not hide the boundary.
    ScatterLayer rings{{},
                       Ink{}.faded(rows.size() > 150 ? 0.4 : 0.75),
                       1.35 * markerSize(std::ssize(scene_.trainPoints)),
                       Marker::Ring};
    for (const Index row : rows) {
      if (row < std::ssize(scene_.trainPoints))
        rings.points.push_back(scene_.trainPoints[row].position);
    }
    figure_.legend.push_back(
        {"support: " + formatCount(std::ssize(rows)), {}, LegendEntry::Symbol::Ring});
    figure_.scatters.push_back(std::move(rings));
  }

  void addData() {
    if (showsDifference() || scene_.picture) return;
    addScatters(scene_.trainPoints, Marker::Filled);
    if (result_.fit->supportRows) ringSupportVectors(*result_.fit->supportRows);
    if (scene_.heldOut && !style_.testPoints) addScatters(scene_.testPoints, Marker::Filled);
    if (style_.testPoints && !scene_.testPoints.empty()) {
      addScatters(scene_.testPoints, Marker::Rimmed);
      figure_.legend.push_back({"test", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
    }
    addClassLegend(figure_, outcome_);
  }

  const DecisionMap& map_;
  const Scene& scene_;
  const Outcome& outcome_;
  const MethodFit& result_;
  const Surface& surface_;
  const Surface* exact_;           ///< Or whatever else the map is compared with; may be null.
  const Vector* exactDeviations_;  ///< It may be null too.
  std::string exactName_;
  MapStyle style_;
  Figure figure_;
};

/// The height of the curves, bands and points in a zoomed window, which all the maps share. A
/// drawing keeps its whole frame too.
Interval heightOfCurves(const DecisionMaps& maps) {
  Interval curves;
  for (const auto& [method, surface] : maps.surfaces) {
    const auto deviations = maps.deviations.find(method);
    const double band = deviations != maps.deviations.end() && deviations->second->size() > 0
                            ? 2 * deviations->second->maxCoeff()
                            : 0;
    curves.include(surface->scores.minCoeff() - band);
    curves.include(surface->scores.maxCoeff() + band);
  }
  const Interval window = maps.surfaces.begin()->second->window.x;
  for (const ScenePoint& point : maps.scene->trainPoints) {
    if (window.contains(point.position.x)) curves.include(point.position.y);
  }
  // A flat stretch is not magnified into its rounding.
  const Interval home = maps.scene->home.y;
  const double margin = std::max(0.06 * curves.length(), 1e-3 * home.length());
  const Interval height{curves.low - margin, curves.high + margin};
  return maps.source.sketch()
             ? Interval{std::min(height.low, home.low), std::max(height.high, home.high)}
             : height;
}

/// The height of the points, and as much of the bands and samples as does not dwarf them.
Interval heightWithBands(const DecisionMaps& maps) {
  Interval height = maps.scene->home.y;
  const Interval most = height.padded(0.5);
  const auto include = [&](double value) {
    height.include(std::clamp(value, most.low, most.high));
  };
  for (const auto& [method, surface] : maps.surfaces) {
    const auto deviations = maps.deviations.find(method);
    const double band = deviations != maps.deviations.end() && deviations->second->size() > 0
                            ? 2 * (*deviations->second)(Eigen::last)
                            : 0;
    for (const double side : {-band, band}) include(surface->scores(Eigen::last, 0) + side);
  }
  for (const auto& [method, samples] : maps.samples) {
    include(samples->minCoeff());
    include(samples->maxCoeff());
  }
  return height;
}

}  // namespace

Figure mapFigure(const DecisionMap& map, const std::optional<DecisionMap>& reference,
                 MapStyle style) {
  if (!reference || reference->result.method == map.result.method)
    return MapBuilder(map, style, nullptr, {}).build();
  return MapBuilder(map, style, &*reference, shortName(*reference->result.method)).build();
}

std::optional<Figure> mapFigure(const DecisionMaps& maps, const Method& method, MapStyle style) {
  const std::optional<DecisionMap> map = maps.mapOf(method);
  if (!map) return std::nullopt;
  const Method* reference = maps.reference();
  Figure figure =
      mapFigure(*map, reference != nullptr ? maps.mapOf(*reference) : std::nullopt, style);
  if (maps.scene->oneInput && map->surface->window.x != maps.scene->home.x && !style.difference)
    figure.y.range = heightOfCurves(maps);
  else if (maps.scene->oneInput && !style.difference &&
           (maps.scene->heldOut || !maps.samples.empty()))
    figure.y.range = heightWithBands(maps);
  return figure;
}

std::vector<std::string> sharedCaveats(const Setup& setup, const Scene& scene,
                                       const Baselines& baselines) {
  std::vector<std::string> caveats = scene.caveats;
  // The generated sets are for a first look, which is kept plain.
  if (const std::string text = describeBaselines(baselines, setup);
      setup.source.dataset() && !text.empty())
    caveats.insert(caveats.begin(), text);
  return caveats;
}

std::vector<Figure> mapFigures(const DecisionMaps& maps, MapStyle style) {
  std::vector<Figure> row;
  row.reserve(maps.trained.size());
  for (const MethodFit& result : maps.trained)
    row.push_back(mapFigure(maps, *result.method, style).value());
  return row;
}

Figure differenceFigure(const DecisionMap& map, const DecisionMap& other,
                        const std::string& otherName) {
  return MapBuilder(map, {.difference = true}, &other, otherName).build();
}

void addTrace(Figure& figure, const DecisionMap& earlier, const Scene& scene,
              const std::string& name) {
  if (earlier.scene->slice != scene.slice || scene.picture) return;
  const Surface& surface = *earlier.surface;
  LineLayer trace{
      .curves = surface.curves, .ink = {Ink::Role::Muted, 0, 0.45}, .width = 3, .passing = true};
  if (scene.oneInput) {
    trace.curves.clear();
    for (const auto& scores : surface.scores.colwise())
      trace.curves.push_back(curveAcross(surface.window.x, scores));
  }
  figure.legend.push_back({name, trace.ink});
  figure.lines.insert(figure.lines.begin(), std::move(trace));
}

}  // namespace bochner
