#include "core/figures/scaling_figures.h"

#include "core/base/text.h"
#include "core/figures/bar_rows.h"
#include "core/kernels/directions.h"
#include "core/scaling/input_weights.h"

namespace bochner {

Figure inputWeightsFigure(const PreparedData& data) {
  constexpr std::size_t kMostBars = 10;
  std::vector<InputWeight> weights = inputWeights(data);
  Figure figure{.title = "Where the kernel is finest",
                .subtitle = "how far apart each input puts the rows",
                .x = {.label = "spread, in length scales", .grid = true}};
  if (weights.size() > kMostBars)
    figure.caveats.push_back("the first " + formatCount(kMostBars) + " of " +
                             counted(std::ssize(weights), "input"));
  weights.resize(std::min(weights.size(), kMostBars));
  std::vector<std::string> names;
  std::vector<BarSeries> series{{data.directions ? "along directions" : "", {Ink::Role::Accent}},
                                {data.directions ? "on its own" : "", {Ink::Role::Muted}}};
  for (const InputWeight& weight : weights) {
    names.push_back(onOneLine(weight.name));
    series[0].values.push_back(data.directions ? weight.alongDirections : weight.alone);
    series[1].values.push_back(weight.alone);
  }
  if (!data.directions) series.pop_back();
  addBarRows(figure, names, series);
  return figure;
}

std::vector<Figure> warpFigures(const PreparedData& data) {
  constexpr std::size_t kMostFigures = 4;
  std::vector<Figure> figures;
  for (const InputWeight& weight : inputWeights(data)) {
    const Input& input = data.schema->encoder.inputs()[weight.inputs.begin];
    const std::vector<Point>& knots = input.transform.knots;
    if (knots.empty() || figures.size() == kMostFigures) continue;
    // The first and last knots lie far outside the training values.
    Polyline curve;
    for (const Point knot : std::span(knots).subspan(1, knots.size() - 2))
      curve.push_back({knot.x, input.transform.scaled(knot.x)});
    // A few far values would squash the rest against one side.
    const double middle = Interval{curve.front().x, curve.back().x}.at(0.5);
    const bool trimmed = curve.size() > 4 && curve[curve.size() - 2].x < middle;
    if (trimmed) curve.pop_back();
    Figure& figure = figures.emplace_back(Figure{
        .title = "Warp of " + onOneLine(input.name),
        .subtitle = "steep where small changes matter",
        .x = {.label = onOneLine(input.name), .range = {}, .grid = true, .dates = input.dates},
        .y = {.label = "scaled", .range = {}, .grid = true}});
    figure.scatters.push_back({curve, {Ink::Role::Accent}, 5});
    figure.lines.push_back({{std::move(curve)}, {Ink::Role::Accent}, 2, Dash::Solid, "scaled"});
    if (trimmed) figure.caveats.emplace_back("the very largest values are out of view");
    frameLines(figure);
  }
  return figures;
}

// A change in input m moves a row along row m of A, so two inputs go together as far as their rows
// do.
std::optional<Figure> directionsFigure(const PreparedData& data) {
  constexpr std::size_t kMostInputs = 8;
  if (!data.directions || data.directions->isDiagonal()) return std::nullopt;
  std::vector<InputWeight> weights = inputWeights(data);
  std::erase_if(weights, [](const InputWeight& weight) { return weight.inputs.size > 2; });
  weights.resize(std::min(weights.size(), kMostInputs));
  if (weights.size() < 2) return std::nullopt;
  const Interval range{-0.5, static_cast<double>(weights.size()) - 0.5};
  Figure figure{.title = "Directions",
                .subtitle = "red pairs add up, and blue pairs cancel",
                .x = {.label = "input", .range = range},
                .y = {.range = range}};
  HeatLayer heat{{range, range}, std::ssize(weights), {}, HeatLayer::Palette::Diverging, {-1, 1},
                 "cosine"};
  heat.sharp = true;
  const auto directionOf = [&](std::size_t k) {
    return data.directions->matrix.row(weights[k].inputs.begin).normalized().eval();
  };
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const std::size_t k = weights.size() - 1 - row;
    figure.x.ticks.push_back({static_cast<double>(row), std::to_string(row + 1)});
    figure.y.ticks.push_back(
        {static_cast<double>(row),
         onOneLine(data.schema->encoder.inputs()[weights[k].inputs.begin].name) + " " +
             std::to_string(k + 1)});
    for (std::size_t other = 0; other < weights.size(); ++other)
      heat.values.push_back(other == k ? NAN : directionOf(k).dot(directionOf(other)));
  }
  figure.heat.push_back(std::move(heat));
  return figure;
}

}  // namespace bochner
