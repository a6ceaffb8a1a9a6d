#include "core/figures/scene_layers.h"

#include <map>

#include "core/base/text.h"

namespace bochner {

Axis axisOf(const SceneAxis& axis, Interval range) {
  Axis made{
      .label = axis.name, .range = range, .dates = axis.dates, .sharedUnits = axis.sharedUnits};
  for (const std::string& category : axis.categories)
    made.ticks.push_back({static_cast<double>(made.ticks.size()), onOneLine(category)});
  return made;
}

Ink inkOfTarget(double target, const Scene& scene, const Outcome& outcome) {
  if (std::isnan(target)) return {Ink::Role::Muted, 0, 0.6};
  if (outcome.task == Task::Classification) {
    const auto position = static_cast<int>(target);
    return position < outcome.classCount() ? Ink{Ink::Role::Class, position}
                                           : Ink{Ink::Role::Muted};
  }
  const double along = std::clamp(scene.targets.padded(0).fractionOf(target), 0.0, 1.0);
  return {Ink::Role::Value, static_cast<int>(std::lround(along * (Ink::kValueSteps - 1)))};
}

void addPoints(Figure& figure, const std::vector<Point>& points, const std::vector<Ink>& inks,
               double size, Marker marker) {
  std::map<std::pair<Ink::Role, int>, ScatterLayer> layers;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto layer =
        layers.try_emplace({inks[i].role, inks[i].index}, ScatterLayer{{}, inks[i], size, marker});
    layer.first->second.points.push_back(points[i]);
  }
  for (auto& [key, layer] : layers) figure.scatters.push_back(std::move(layer));
}

void addClassLegend(Figure& figure, const Outcome& outcome) {
  for (int c = 0; c < outcome.classCount(); ++c)
    figure.legend.push_back(
        {outcome.classes[c], {Ink::Role::Class, c}, LegendEntry::Symbol::Marker});
}

HeatLayer latticeLayer(const Box& window, Index width) {
  const double halfCell = 0.5 / static_cast<double>(width - 1);
  return {{window.x.padded(halfCell), window.y.padded(halfCell)}, width};
}

Polyline curveAcross(Interval range, const Vector& values) {
  Polyline curve;
  for (Index i = 0; i < values.size(); ++i)
    curve.push_back(
        {range.at(static_cast<double>(i) / static_cast<double>(values.size() - 1)), values(i)});
  return curve;
}

Figure fieldFigure(const Scene& scene, const Vector& values, const std::string& quantity,
                   Interval scale, Ink ink) {
  constexpr std::size_t kMostPoints = 800;
  Figure figure{.caveats = scene.caveats,
                .x = axisOf(scene.across, scene.home.x),
                .y = axisOf(scene.up, scene.home.y)};
  ScatterLayer dots{{}, Ink{}.faded(0.4), 3};
  for (const ScenePoint& point : scene.trainPoints) dots.points.push_back(point.position);
  if (dots.points.size() > kMostPoints) dots.size = 2.2;
  if (scene.oneInput) {
    figure.y = {quantity, scale.padded(0.1), false, true};
    figure.lines.push_back({{curveAcross(scene.home.x, values)}, ink, 2, Dash::Solid, quantity});
    for (Point& point : dots.points) point.y = figure.y.range.at(0.025);
  } else {
    HeatLayer& heat =
        figure.heat.emplace_back(latticeLayer(scene.home, nearestWhole(std::sqrt(values.size()))));
    heat.values.assign(values.begin(), values.end());
    heat.palette = HeatLayer::Palette::Diverging;
    const double reach = std::max(-scale.low, scale.high);
    heat.scale = {-reach, reach};
    heat.quantity = quantity;
  }
  figure.scatters.push_back(std::move(dots));
  return figure;
}

}  // namespace bochner
