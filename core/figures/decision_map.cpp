#include <map>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/overview.h"

namespace bochner {
namespace {

class MapBuilder {
 public:
  MapBuilder(const RunResult& run, const MethodResult& result, MapStyle style, const Surface* exact,
             std::string exactName)
      : run_(run),
        scene_(*run.scene),
        outcome_(run.data->outcome()),
        result_(result),
        surface_(*result.surface),
        exact_(exact),
        exactName_(std::move(exactName)),
        style_(style) {}

  Figure build() {
    figure_ = {.title = titleOf(*result_.method, run_.settings),
               .titleInk = inkOf(*result_.method),
               .subtitle = describeAccuracy(result_, outcome_.task),
               .caveats = result_.fit->warnings,
               .x = {scene_.across.name, surface_.window.x},
               .y = {scene_.up.name, surface_.window.y}};
    figure_.caveats.insert(figure_.caveats.end(), scene_.caveats.begin(), scene_.caveats.end());
    if (showsDifference()) figure_.title.insert(result_.method->name.size(), " − " + exactName_);
    if (reachesFarFromTheData()) figure_.caveats.emplace_back("extrapolated away from the points");
    if (scene_.oneInput) {
      addFittedCurves();
    } else {
      addRegions();
    }
    addPoints();
    return std::move(figure_);
  }

 private:
  bool classes() const { return outcome_.task == Task::Classification; }
  bool showsDifference() const { return style_.difference && exact_ != nullptr; }
  bool showsExact() const { return style_.exactBoundary && exact_ != nullptr; }

  bool reachesFarFromTheData() const {
    const auto beyond = [](Interval shown, Interval home) {
      return !home.padded(0.4).contains(shown.low) || !home.padded(0.4).contains(shown.high);
    };
    return beyond(surface_.window.x, scene_.home.x) || beyond(surface_.window.y, scene_.home.y);
  }

  void addExactLine(std::vector<Polyline> curves, Ink ink = {}, std::string name = {}) {
    figure_.lines.push_back({std::move(curves), ink, 1.2, Dash::Dashed, std::move(name)});
  }

  void addRegions() {
    // The lattice's nodes are the centres of the cells.
    const double halfCell = 0.5 / static_cast<double>(surface_.width - 1);
    HeatLayer heat{{surface_.window.x.padded(halfCell), surface_.window.y.padded(halfCell)},
                   surface_.width};
    if (showsDifference()) {
      heat.values = differences(surface_);
      heat.palette = HeatLayer::Palette::Diverging;
      heat.scale = differenceScale();
      heat.quantity = "score less " + exactName_ + "'s";
    } else if (classes()) {
      heat.values = surface_.margins;
      heat.palette = HeatLayer::Palette::Classes;
      heat.quantity = "margin";
      heat.classes = surface_.classes;
      heat.classNames = outcome_.classes;
    } else {
      const Eigen::VectorXf values = surface_.scores.cast<float>();
      heat.values.assign(values.begin(), values.end());
      heat.scale = scene_.targets.padded(0);
      heat.quantity = outcome_.name;
    }
    figure_.heat.push_back(std::move(heat));

    figure_.lines.push_back({surface_.curves, inkOf(*result_.method), classes() ? 2.2 : 1.6});

    if (!classes())
      figure_.legend.push_back(
          {"every " + formatNumber(surface_.contourStep), inkOf(*result_.method)});
    if (showsExact()) {
      addExactLine(exact_->curves);
      figure_.legend.push_back({exactName_, {}, LegendEntry::Symbol::Line, Dash::Dashed});
    }
  }

  /// With many classes, in the score of the class that exact ridge predicts.
  std::vector<float> differences(const Surface& surface) const {
    std::vector<float> values(surface.scores.rows());
    for (Index node = 0; node < surface.scores.rows(); ++node) {
      const Index output =
          surface.scores.cols() > 1 && !scene_.oneInput ? exact_->classes[node] : 0;
      values[node] =
          static_cast<float>(surface.scores(node, output) - exact_->scores(node, output));
    }
    return values;
  }

  /// Fixed by the targets, so that it is the same for every method and every D.
  Interval differenceScale() const {
    const double reach = classes() ? 1 : scene_.targets.padded(0).length() / 4;
    return {-reach, reach};
  }

  Polyline curveOf(const Vector& values) const {
    Polyline curve;
    for (Index i = 0; i < values.size(); ++i) {
      const double along = static_cast<double>(i) / static_cast<double>(values.size() - 1);
      curve.push_back({surface_.window.x.at(along), values(i)});
    }
    return curve;
  }

  void addFittedCurves() {
    const bool several = surface_.scores.cols() > 1;
    const Ink methodInk = inkOf(*result_.method);
    for (int output = 0; output < surface_.scores.cols(); ++output) {
      const Ink ink = several ? Ink{Ink::Role::Class, output} : methodInk;
      const std::string name =
          several ? outcome_.classes[output] : std::string(result_.method->name);
      Vector values = surface_.scores.col(output);
      if (showsDifference()) values -= exact_->scores.col(output);
      figure_.lines.push_back({{curveOf(values)}, ink, 2.2, Dash::Solid, name});
      if (!showsExact()) continue;
      addExactLine({curveOf(showsDifference() ? Vector::Zero(values.size())
                                              : Vector(exact_->scores.col(output)))},
                   several ? ink : Ink{}, several ? "" : exactName_);
    }
    if (!several) figure_.legend.push_back({"fit", methodInk});
    if (showsExact())
      figure_.legend.push_back({exactName_, {}, LegendEntry::Symbol::Line, Dash::Dashed});
    if (showsDifference())
      figure_.y = {scene_.up.name + " less " + exactName_ + "'s", differenceScale()};
  }

  Ink inkOfPoint(double target) const {
    if (classes()) {
      const auto position = static_cast<int>(target);
      return position < outcome_.classCount() ? Ink{Ink::Role::Class, position}
                                              : Ink{Ink::Role::Muted};
    }
    if (scene_.oneInput) return {Ink::Role::Muted, 0, 0.7};
    const double along = scene_.targets.padded(0).fractionOf(target);
    return {Ink::Role::Value, static_cast<int>(std::lround(along * (Ink::kValueSteps - 1)))};
  }

  void addScatters(const std::vector<ScenePoint>& points, Marker marker) {
    const bool overSurface = !classes() && !scene_.oneInput;
    const double size = markerSize(std::ssize(scene_.trainPoints)) * (overSurface ? 0.6 : 1);
    std::map<std::pair<Ink::Role, int>, ScatterLayer> layers;
    for (const ScenePoint& point : points) {
      const Ink ink = inkOfPoint(point.target);
      const auto layer =
          layers.try_emplace({ink.role, ink.index}, ScatterLayer{{}, ink, size, marker});
      layer.first->second.points.push_back(point.position);
    }
    for (auto& [key, layer] : layers) figure_.scatters.push_back(std::move(layer));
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

  void addPoints() {
    if (showsDifference()) return;
    addScatters(scene_.trainPoints, Marker::Filled);
    if (result_.fit->supportRows) ringSupportVectors(*result_.fit->supportRows);
    if (style_.testPoints) {
      addScatters(scene_.testPoints, Marker::Rimmed);
      figure_.legend.push_back({"test", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
    }
    for (int c = 0; c < outcome_.classCount(); ++c) {
      figure_.legend.push_back(
          {outcome_.classes[c], {Ink::Role::Class, c}, LegendEntry::Symbol::Marker});
    }
  }

  const RunResult& run_;
  const Scene& scene_;
  const Outcome& outcome_;
  const MethodResult& result_;
  const Surface& surface_;
  const Surface* exact_;  ///< Or whatever else the map is compared with; may be null.
  std::string exactName_;
  MapStyle style_;
  Figure figure_;
};

}  // namespace

std::optional<Figure> decisionMap(const RunResult& run, const MethodResult& result,
                                  MapStyle style) {
  if (!result.surface) return std::nullopt;
  const MethodResult* reference = run.reference();
  if (reference == nullptr || reference == &result)
    return MapBuilder(run, result, style, nullptr, {}).build();
  return MapBuilder(run, result, style, reference->surface.get(), shortName(*reference->method))
      .build();
}

Figure differenceMap(const RunResult& run, const MethodResult& result, const Surface& other,
                     const std::string& otherName) {
  return MapBuilder(run, result, {.difference = true}, &other, otherName).build();
}

}  // namespace bochner
