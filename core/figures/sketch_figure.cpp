#include "core/figures/sketch_figure.h"

#include "core/data/sketch.h"
#include "core/figures/captions.h"

namespace bochner {

void showSketch(Figure& map, const Sketch& sketch) {
  const bool curve = sketch.task() == Task::Regression;
  const double size = markerSize(std::ssize(sketch.dots()));
  std::erase_if(map.legend, [](const LegendEntry& entry) {
    return entry.symbol == LegendEntry::Symbol::Marker;
  });
  std::erase_if(map.caveats,
                [](const std::string& caveat) { return caveat.ends_with("points shown"); });
  // The marks of test rows and support vectors stay, over the points.
  std::vector<ScatterLayer> marks = std::exchange(map.scatters, {});
  std::erase_if(marks,
                [](const ScatterLayer& scatter) { return scatter.marker == Marker::Filled; });
  if (curve) map.scatters.push_back({{}, {Ink::Role::Muted, 0, 0.7}, size});
  for (int label = 0; const std::string& name : sketch.classes()) {
    const Ink ink{Ink::Role::Class, label++};
    map.scatters.push_back({{}, ink, size});
    map.legend.push_back({name, ink, LegendEntry::Symbol::Marker});
  }
  for (const Sketch::Dot& dot : sketch.dots()) {
    if (std::isnan(dot.position.x) || std::isnan(dot.position.y)) continue;
    map.scatters[dot.label].points.push_back(dot.position);
  }
  map.scatters.insert(map.scatters.end(), marks.begin(), marks.end());
}

Figure sheetFigure(const Sketch& sketch, const Method& method) {
  Figure figure{.title = std::string(method.name),
                .titleInk = inkOf(method),
                .subtitle = sketch.task() == Task::Regression ? "draw a few points"
                                                              : "draw points of two classes",
                .x = {sketch.across(), sketch.frame().x, false, true},
                .y = {sketch.up(), sketch.frame().y, false, true}};
  figure.x.dates = sketch.origin().dates[0];
  figure.y.dates = sketch.origin().dates[1];
  showSketch(figure, sketch);
  return figure;
}

}  // namespace bochner
