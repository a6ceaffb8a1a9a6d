#include "core/figures/sketch_figure.h"

#include "core/data/sketch.h"
#include "core/figures/captions.h"

namespace bochner {

void removeRims(Figure& map) {
  for (ScatterLayer& scatter : map.scatters) {
    if (scatter.marker == Marker::Rimmed) scatter.marker = Marker::Filled;
  }
  std::erase_if(map.legend, [](const LegendEntry& entry) {
    return entry.symbol == LegendEntry::Symbol::OutlinedMarker;
  });
}

void showSketch(Figure& map, const Sketch& sketch) {
  const bool curve = sketch.task() == Task::Regression;
  const double size = markerSize(std::ssize(sketch.dots()));
  std::erase_if(map.legend, [](const LegendEntry& entry) {
    return entry.symbol == LegendEntry::Symbol::Marker;
  });
  std::erase_if(map.caveats,
                [](const std::string& caveat) { return caveat.ends_with("points shown"); });
  std::erase_if(map.scatters,
                [](const ScatterLayer& scatter) { return scatter.marker != Marker::Ring; });
  const std::size_t rings = map.scatters.size();
  if (curve) map.scatters.push_back({{}, {Ink::Role::Muted, 0, 0.7}, size});
  for (int label = 0; const std::string& name : sketch.classes()) {
    const Ink ink{Ink::Role::Class, label++};
    map.scatters.push_back({{}, ink, size});
    map.legend.push_back({name, ink, LegendEntry::Symbol::Marker});
  }
  for (const Sketch::Dot& dot : sketch.dots()) {
    if (std::isnan(dot.position.x) || std::isnan(dot.position.y)) continue;
    map.scatters[rings + dot.label].points.push_back(dot.position);
  }
}

Figure sheetFigure(const Sketch& sketch, const Method& method) {
  Figure figure{.title = std::string(method.name),
                .titleInk = inkOf(method),
                .subtitle = sketch.task() == Task::Regression ? "draw a few points"
                                                              : "draw points of two classes",
                .x = {sketch.across(), sketch.frame().x, false, true},
                .y = {sketch.up(), sketch.frame().y, false, true}};
  showSketch(figure, sketch);
  return figure;
}

}  // namespace bochner
