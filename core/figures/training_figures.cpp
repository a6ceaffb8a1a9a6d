#include "core/figures/training_figures.h"

#include "core/analyses/boundaries.h"
#include "core/base/text.h"
#include "core/features/family_table.h"
#include "core/figures/captions.h"
#include "core/figures/scene_layers.h"

namespace bochner {
namespace {

/// The part of the curve up to that many steps.
Polyline curveUpTo(const Polyline& curve, double steps, double factor) {
  Polyline part;
  for (const Point point : curve) {
    if (point.x > steps && !part.empty() && part.back().x < steps) {
      const double share = std::log(steps / part.back().x) / std::log(point.x / part.back().x);
      part.push_back({steps, std::lerp(part.back().y, factor * point.y, share)});
    }
    if (point.x <= steps) part.push_back({point.x, factor * point.y});
  }
  return part;
}

/// From 0 to where the curves start, unless some later error is higher. The first steps of a
/// descent that diverges count, but not the explosion.
Interval heightOfTraining(const TrainingCurves& found) {
  double start = 0;
  double highest = 0;
  for (const auto& [method, curve] : found.curves) {
    for (const Polyline* errors : {&curve.training, &curve.test}) {
      if (errors->empty()) continue;
      start = std::max(start, errors->front().y);
      highest = std::max(highest, std::ranges::max(*errors, {}, &Point::y).y);
    }
  }
  return {0, std::max(1.08 * errorFactor(found.data->outcome().task) * std::min(highest, 3 * start),
                      1e-9)};
}

void addPointsOfScene(Figure& figure, const Scene& scene, const Outcome& outcome) {
  std::vector<Point> points;
  std::vector<Ink> inks;
  for (const ScenePoint& point : scene.trainPoints) {
    points.push_back(point.position);
    inks.push_back(inkOfTarget(point.target, scene, outcome));
  }
  addPoints(figure, points, inks, 0.8 * markerSize(std::ssize(points)));
}

std::vector<Polyline> linesOfNeurons(const Matrix& directions, Index count, const Scene& scene) {
  const auto [x, y] = scene.home;
  Matrix corners(4, directions.rows());
  for (Index k = 0; const Point corner :
                    {Point{x.low, y.low}, {x.high, y.low}, {x.low, y.high}, {x.high, y.high}})
    corners.row(k++) << scene.inputsAt(corner), 1;
  std::vector<Polyline> lines;
  for (Index j = 0; j < count; ++j)
    std::ranges::move(traceBoundaries(corners * directions.col(j), 2, scene.home),
                      std::back_inserter(lines));
  return lines;
}

/// Draws the links from each of `from` to each of `to`, thicker for a larger weight.
void addLinks(Figure& figure, const Polyline& from, const Polyline& to, const Matrix& weights,
              Ink ink) {
  const double largest = std::max(weights.cwiseAbs().maxCoeff(), 1e-300);
  for (Index i = 0; i < std::ssize(from); ++i) {
    for (Index j = 0; j < std::ssize(to); ++j) {
      // A link stops short of the circles that it joins.
      const auto along = [&](double share) {
        return Point{std::lerp(from[i].x, to[j].x, share), std::lerp(from[i].y, to[j].y, share)};
      };
      figure.lines.push_back({{{along(0.06), along(0.94)}},
                              ink,
                              0.6 + 3.4 * std::abs(weights(i, j)) / largest,
                              weights(i, j) < 0 ? Dash::Dashed : Dash::Solid});
    }
  }
}

}  // namespace

std::vector<Figure> trainingCurveFigures(const TrainingCurves& found, Index steps) {
  const Task task = found.data->outcome().task;
  std::vector<Figure> figures;
  for (const Method* method : found.settings.methods) {
    if (!found.curves.contains(method)) continue;
    const TrainingCurve& curve = found.curves.at(method);
    Figure& figure = figures.emplace_back(Figure{
        .title = nameOf(*method, found.settings) + ": error",
        .titleInk = inkOf(*method),
        .subtitle = "after " + counted(steps, "step") + " of gradient descent",
        .x =
            {"steps t", {1, static_cast<double>(found.settings.fitting.steps.value())}, true, true},
        .y = {errorLabel(task), heightOfTraining(found), false, true}});
    const auto add = [&](const Polyline& errors, const char* name, LineLayer line) {
      if (errors.empty()) return;
      line.curves = {curveUpTo(errors, static_cast<double>(steps), errorFactor(task))};
      line.name = name;
      figure.legend.push_back({name, line.ink, LegendEntry::Symbol::Line, line.dash});
      if (line.curves[0].empty()) return;
      if (line.dash != Dash::Dotted)
        figure.scatters.push_back({{line.curves[0].back()}, line.ink, 7});
      figure.lines.push_back(std::move(line));
    };
    if (!curve.training.empty() && curve.training.back().x < static_cast<double>(steps))
      figure.subtitle =
          "the descent diverges after " + counted(nearestWhole(curve.training.back().x), "step");
    add(curve.test, "test", {{}, inkOf(*method), 2.4});
    add(curve.training, "training", {{}, inkOf(*method), 1.6, Dash::Dashed});
    add(curve.ridge, found.settings.lambda > 0 ? "ridge, λ + 1/ηt" : "ridge, λ = 1/ηt",
        {{}, {Ink::Role::Accent}, 2, Dash::Dotted});
    if (std::max(found.data->train.rows(), found.data->test.rows()) > TrainingCurves::kMostRows)
      figure.caveats.push_back("each error is of at most " +
                               counted(TrainingCurves::kMostRows, "row"));
  }
  return figures;
}

std::vector<Figure> frequencyPathFigures(const FeaturePaths& found) {
  constexpr Index kMostFrequencies = 200;
  std::vector<Figure> figures;
  for (const MethodFit& result : found.trained) {
    if (!found.directions.contains(result.method) || result.method == &methodOf(kNeurons)) continue;
    const std::vector<Matrix>& path = found.directions.at(result.method);
    const Index count = std::min(path[0].cols(), kMostFrequencies);
    const bool plane = path[0].rows() > 2;
    const Ink ink = inkOf(*result.method);
    LineLayer trails{std::vector<Polyline>(count), ink.faded(0.6), 1.4};
    ScatterLayer drawn{{}, {Ink::Role::Muted}, 9, Marker::Ring};
    ScatterLayer present{{}, ink, 8};
    std::vector<double> sizes;
    for (Index j = 0; j < count; ++j) {
      for (const Matrix& at : path)
        trails.curves[j].push_back({at(0, j), plane ? at(1, j) : static_cast<double>(j + 1)});
      drawn.points.push_back(trails.curves[j].front());
      present.points.push_back(trails.curves[j].back());
      sizes.push_back(path[0].col(j).head(plane ? 2 : 1).cwiseAbs().maxCoeff());
    }
    // The frame must stay still while they move, and a heavy tail must not shrink the rest to a
    // dot.
    std::ranges::sort(sizes);
    const double reach =
        std::max(1.3 * sizes[sizes.size() * 3 / 4], 4 / found.settings.lengthScale.value());
    const double moved =
        (path.back() - path[0]).topRows(path[0].rows() - 1).colwise().norm().mean();
    Figure& figure = figures.emplace_back(
        Figure{.title = std::string(result.method->name) + ": frequencies",
               .titleInk = ink,
               .subtitle = "they have moved by " + formatNumber(moved, 2) + " on average",
               .legend = {{"as drawn", drawn.ink, LegendEntry::Symbol::Ring},
                          {"now", ink, LegendEntry::Symbol::Marker}},
               .x = {"frequency ω, first input", {-reach, reach}, false, true},
               .y = plane ? Axis{"frequency ω, second input", {-reach, reach}, false, true}
                          : Axis{"draw", {0, static_cast<double>(count + 1)}},
               .scatters = {drawn, present},
               .lines = {trails}});
    figure.x.sharedUnits = figure.y.sharedUnits = plane;
    if (count < path[0].cols())
      figure.caveats.push_back("the first " + formatCount(count) + " are shown");
  }
  return figures;
}

std::optional<Figure> neuronLineFigure(const FeaturePaths& found) {
  constexpr Index kMostLines = 12;
  const Method& method = methodOf(kNeurons);
  if (!found.directions.contains(&method)) return std::nullopt;
  const std::vector<Matrix>& path = found.directions.at(&method);
  const Scene& scene = *found.scene;
  const Index count = std::min(path[0].cols(), kMostLines);
  Figure figure{.title = "Where each neuron switches on",
                .titleInk = inkOf(method),
                .subtitle = "a neuron is zero on one side of its line",
                .legend = {{"now", inkOf(method)}},
                .caveats = scene.caveats,
                .x = axisOf(scene.across, scene.home.x),
                .y = axisOf(scene.up, scene.home.y)};
  addPointsOfScene(figure, scene, found.data->outcome());
  if (path.size() > 1) {
    figure.lines.push_back(
        {linesOfNeurons(path[0], count, scene), {Ink::Role::Muted, 0, 0.7}, 1.2, Dash::Dashed});
    figure.legend.push_back(
        {"as drawn", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dashed});
  }
  figure.lines.push_back({linesOfNeurons(path.back(), count, scene), inkOf(method), 2.2});
  if (count < path[0].cols())
    figure.caveats.push_back("the first " + formatCount(count) + " are shown");
  return figure;
}

std::optional<Figure> networkFigure(const FeaturePaths& found) {
  const Method& method = methodOf(kNeurons);
  if (!found.directions.contains(&method)) return std::nullopt;
  const Matrix& directions = found.directions.at(&method).back();
  const Matrix& weights = found.find(method)->fit->model.weights;
  const bool learns = found.settings.fitting.trainsFeatures;
  Figure figure{.title = "The network",
                .subtitle = "a thicker link has a larger weight, and a dashed one is negative",
                .legend = {{"trained", inkOf(method)}},
                .x = {.label = "layer", .range = {-0.45, 2.45}, .hidden = true},
                .y = {.range = {-0.1, 1.1}, .hidden = true}};
  if (!learns) figure.legend.push_back({"random, and frozen", {Ink::Role::Muted}});
  const auto addLayer = [&](double place, Index size, Index most, const std::string& name) {
    const Index count = std::min(size, most);
    Polyline units;
    for (Index k = 0; k < count; ++k)
      units.push_back({place, 1 - (static_cast<double>(k) + 0.5) / static_cast<double>(count)});
    figure.scatters.push_back({units, {}, 18, Marker::Ring});
    figure.labels.push_back({.position = {place, 1.05}, .text = counted(size, name), .bold = true});
    if (count < size)
      figure.labels.push_back(
          {{place, -0.05}, "and " + formatCount(size - count) + " more", {Ink::Role::Muted}});
    return units;
  };
  const Polyline inputs = addLayer(0, directions.rows() - 1, 4, "input");
  const Polyline hidden = addLayer(1, directions.cols(), 10, "neuron");
  const Polyline outputs = addLayer(2, weights.cols(), 3, "output");
  addLinks(figure, inputs, hidden, directions.topLeftCorner(std::ssize(inputs), std::ssize(hidden)),
           learns ? inkOf(method) : Ink{Ink::Role::Muted, 0, 0.7});
  addLinks(figure, hidden, outputs, weights.topLeftCorner(std::ssize(hidden), std::ssize(outputs)),
           inkOf(method));
  return figure;
}

}  // namespace bochner
