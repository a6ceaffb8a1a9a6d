#include "core/figures/unlabelled.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/kernel_figures.h"
#include "core/figures/scene_layers.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

const UnsupervisedFit* exactOf(const UnsupervisedMaps& maps) {
  return maps.find(exactMethod());
}

void setTitle(Figure& figure, const UnsupervisedMaps& maps, const UnsupervisedFit& result) {
  figure.title = result.method->drawsFeatures() ? titleOf(*result.method, maps.settings) : "Exact";
  figure.titleInk = inkOf(*result.method);
  figure.caveats.insert(figure.caveats.begin(), result.warnings.begin(), result.warnings.end());
}

/// A component's sign means nothing, so pictures take exact's.
double signOf(const UnsupervisedMaps& maps, const UnsupervisedFit& found, Index component) {
  const UnsupervisedFit* exact = exactOf(maps);
  return exact != nullptr && judgedRows(exact->scores)
                                     .col(component)
                                     .dot(judgedRows(found.scores).col(component)) < 0
             ? -1
             : 1;
}

Figure embeddingFigure(const UnsupervisedMaps& maps, const UnsupervisedFit& result) {
  const Scene& scene = *maps.scene;
  const Matrix& scores = result.scores;
  const bool two = scores.cols() > 1;
  Figure figure{.subtitle = "kernel PCA",
                .x = {"component 1", {}, false, true},
                .y = {"component 2", {}, false, true}};
  if (!two) figure.y = axisOf(scene.across, {});
  figure.y.grid = true;
  setTitle(figure, maps, result);
  if (const std::optional<double> likeness = agreementWithExact(maps, result))
    figure.subtitle += " · correlation with exact " + formatFixed(*likeness, 3);
  if (std::ssize(scene.trainPoints) < scores.rows())
    figure.caveats.push_back(formatCount(std::ssize(scene.trainPoints)) + " of " +
                             formatCount(scores.rows()) + " points shown");

  const Point signs{signOf(maps, result, 0), signOf(maps, result, two ? 1 : 0)};
  std::vector<Point> points;
  std::vector<Ink> inks;
  for (Index i = 0; const ScenePoint& point : scene.trainPoints) {
    points.push_back({signs.x * scores(i, 0), two ? signs.y * scores(i, 1) : point.position.x});
    inks.push_back(inkOfTarget(point.target, scene, maps.data->outcome()));
    ++i;
  }
  addPoints(figure, points, inks, 0.85 * markerSize(std::ssize(points)));
  addClassLegend(figure, maps.data->outcome());
  frameLines(figure);
  return figure;
}

Figure componentFigure(const UnsupervisedMaps& maps, const UnsupervisedFit& result) {
  const Index last = result.scores.cols() - 1;
  const UnsupervisedFit& yardstick = exactOf(maps) != nullptr ? *exactOf(maps) : result;
  const double reach =
      std::max(judgedRows(yardstick.scores).col(last).cwiseAbs().maxCoeff(), 1e-12);
  const std::string name = "component " + formatCount(last + 1);
  Figure figure = fieldFigure(
      *maps.scene, signOf(maps, result, last) * maps.surfaces.at(result.method)->scores.col(0),
      name, {-reach, reach}, inkOf(*result.method));
  figure.title = "Component " + formatCount(last + 1);
  figure.titleInk = inkOf(*result.method);
  figure.subtitle = "over the inputs";
  return figure;
}

Figure clusterFigure(const UnsupervisedMaps& maps, const UnsupervisedFit& result) {
  const Scene& scene = *maps.scene;
  const Surface& surface = *maps.surfaces.at(result.method);
  const Index count = surface.scores.cols();
  const std::vector<Index> clusters = winners(judgedRows(result.scores));
  // Each takes the colour of the exact cluster that it is most like.
  const std::vector<Index> colours = pairClusters(
      clusters, count,
      exactOf(maps) != nullptr ? winners(judgedRows(exactOf(maps)->scores)) : clusters);

  Figure figure{.caveats = scene.caveats,
                .x = axisOf(scene.across, surface.window.x),
                .y = axisOf(scene.up, surface.window.y)};
  setTitle(figure, maps, result);
  std::vector<std::string> parts;
  if (const auto likeness = agreementWithClasses(maps, result))
    parts.push_back(formatPercent(*likeness) + " match the classes");
  if (const auto likeness = agreementWithExact(maps, result))
    parts.push_back(formatPercent(*likeness) + " match exact");
  figure.subtitle = parts.empty() ? "kernel k-means" : join(parts, " · ");

  HeatLayer& heat = figure.heat.emplace_back(latticeLayer(surface.window, surface.width));
  heat.palette = HeatLayer::Palette::Classes;
  heat.quantity = "lead";
  heat.values = surface.strengths;
  heat.scale = {0,
                std::max<double>(*std::max_element(heat.values.begin(), heat.values.end()), 1e-12)};
  for (const int cluster : surface.classes)
    heat.classes.push_back(static_cast<int>(colours[cluster]));
  for (int c = 0; c < count; ++c) {
    heat.classNames.push_back("cluster " + formatCount(c + 1));
    figure.legend.push_back(
        {formatCount(c + 1), {Ink::Role::Class, c}, LegendEntry::Symbol::Marker});
  }
  figure.lines.push_back({surface.curves, inkOf(*result.method), 2.2});

  std::vector<Point> points;
  std::vector<Ink> inks;
  for (const ScenePoint& point : scene.trainPoints) {
    inks.push_back({Ink::Role::Class, static_cast<int>(colours[clusters[points.size()]])});
    points.push_back(point.position);
  }
  addPoints(figure, points, inks, markerSize(std::ssize(points)));
  return figure;
}

std::vector<Figure> ofEachFit(const UnsupervisedMaps& maps,
                              Figure (*figureOf)(const UnsupervisedMaps&, const UnsupervisedFit&)) {
  std::vector<Figure> figures;
  figures.reserve(maps.fitted.size());
  for (const auto& fit : maps.fitted) figures.push_back(figureOf(maps, *fit));
  return figures;
}

std::string briefName(const Method& method) {
  return std::string(method.drawsFeatures() ? method.name : "Exact");
}

}  // namespace

std::vector<Figure> embeddingFigures(const UnsupervisedMaps& maps) {
  return ofEachFit(maps, embeddingFigure);
}

std::vector<Figure> componentFigures(const UnsupervisedMaps& maps) {
  return ofEachFit(maps, componentFigure);
}

std::vector<Figure> clusterFigures(const UnsupervisedMaps& maps) {
  return ofEachFit(maps, clusterFigure);
}

std::vector<Figure> labelsAloneFigures(const SemiSupervisedMaps& maps) {
  std::vector<Figure> figures;
  for (const Method* method : maps.acceptedMethods())
    figures.emplace_back(mapFigure(maps.labelsAlone.at(method), std::nullopt, {})).title =
        briefName(*method) + ", " + counted(maps.data->labelledRows(), "label") + " alone";
  return figures;
}

std::vector<Figure> withGraphFigures(const SemiSupervisedMaps& maps) {
  const Method* exact = maps.reference();
  const auto reference = exact != nullptr ? std::optional(maps.withGraph.at(exact)) : std::nullopt;
  std::vector<Figure> figures;
  for (const Method* method : maps.acceptedMethods())
    figures.emplace_back(mapFigure(maps.withGraph.at(method), reference, {})).title =
        briefName(*method) + ", with the graph";
  return figures;
}

}  // namespace bochner
