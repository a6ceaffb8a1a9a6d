#include "core/figures/sketch_figure.h"

#include "core/data/sketch.h"
#include "core/figures/captions.h"

namespace bochner {

void showSketch(Figure& map, const Sketch& sketch) {
  const bool curve = sketch.task() == Task::Regression;
  const auto dots = std::span(sketch.dots()).subspan(sketch.origin().rows);
  const double size = markerSize(std::ssize(dots));
  std::erase_if(map.legend, [](const LegendEntry& entry) {
    return entry.symbol == LegendEntry::Symbol::Marker;
  });
  // The map keeps the data that was drawn on, and its marks. Drawn points go over those, as they
  // are added.
  if (sketch.origin().rows == 0) {
    std::erase_if(map.caveats,
                  [](const std::string& caveat) { return caveat.ends_with("points shown"); });
    std::erase_if(map.scatters,
                  [](const ScatterLayer& scatter) { return scatter.marker == Marker::Filled; });
  }
  std::vector<ScatterLayer> drawn;
  if (curve) drawn.push_back({{}, Ink{}.faded(0.75), size});
  for (int label = 0; const std::string& name : sketch.classes()) {
    const Ink ink{Ink::Role::Class, label++};
    drawn.push_back({{}, ink, size});
    map.legend.push_back({name, ink, LegendEntry::Symbol::Marker});
  }
  for (const Sketch::Dot& dot : dots) drawn[dot.label].points.push_back(dot.position);
  map.scatters.insert(sketch.origin().rows == 0 ? map.scatters.begin() : map.scatters.end(),
                      drawn.begin(), drawn.end());
}

Figure emptySketchFigure(const Sketch& sketch, const Method& method) {
  Figure figure{.title = std::string(method.name),
                .titleInk = inkOf(method),
                .subtitle = sketch.task() == Task::Regression ? "draw a few points"
                                                              : "draw points of two classes",
                .x = {sketch.across(), sketch.frame().x, false, true},
                .y = {sketch.up(), sketch.frame().y, false, true}};
  figure.x.dates = sketch.origin().dates[0];
  figure.y.dates = sketch.origin().dates[1];
  // With no map, every point is drawn alike.
  showSketch(
      figure,
      {sketch.name(), sketch.columns(), sketch.classes(), sketch.dots(), sketch.frame(), {}});
  return figure;
}

}  // namespace bochner
