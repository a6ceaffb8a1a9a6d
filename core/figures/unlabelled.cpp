#include "core/figures/unlabelled.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/overview.h"
#include "core/figures/scene_layers.h"
#include "core/learn/unsupervised.h"
#include "core/linalg/eigenpairs.h"
#include "core/analyses/discovery.h"

namespace bochner {
namespace {

/// Likeness is judged on this many rows, as figures are built while the window waits.
constexpr Index kJudgedRows = 10'000;

auto judged(const Matrix& scores) {
  return scores.topRows(std::min(scores.rows(), kJudgedRows));
}

const Discovery* exactOf(const RunResult& run) {
  const MethodResult* exact = run.find(exactMethod());
  return exact != nullptr ? exact->discovery.get() : nullptr;
}

void entitle(Figure& figure, const RunResult& run, const MethodResult& result) {
  figure.title = result.method->family != nullptr ? titleOf(*result.method, run.settings) : "Exact";
  figure.titleInk = inkOf(*result.method);
  figure.caveats.insert(figure.caveats.begin(), result.discovery->warnings.begin(),
                        result.discovery->warnings.end());
}

/// A component's sign means nothing, so pictures take exact's.
double signOf(const RunResult& run, const Discovery& found, Index component) {
  const Discovery* exact = exactOf(run);
  return exact != nullptr &&
                 judged(exact->scores).col(component).dot(judged(found.scores).col(component)) < 0
             ? -1
             : 1;
}

Figure embeddingFigure(const RunResult& run, const MethodResult& result) {
  const Scene& scene = *run.scene;
  const Matrix& scores = result.discovery->scores;
  const bool two = scores.cols() > 1;
  Figure figure{.subtitle = "kernel PCA",
                .x = {"component 1", {}, false, true},
                .y = {two ? "component 2" : scene.across.name, {}, false, true}};
  entitle(figure, run, result);
  if (const std::optional<double> likeness = likenessToExact(run, result))
    figure.subtitle += " · correlation with exact " + formatFixed(*likeness, 3);
  if (std::ssize(scene.trainPoints) < scores.rows()) figure.caveats.push_back(scene.caveats.back());

  const Point signs{signOf(run, *result.discovery, 0), signOf(run, *result.discovery, two ? 1 : 0)};
  std::vector<Point> points;
  std::vector<Ink> inks;
  for (Index i = 0; const ScenePoint& point : scene.trainPoints) {
    points.push_back({signs.x * scores(i, 0), two ? signs.y * scores(i, 1) : point.position.x});
    inks.push_back(inkOfTarget(point.target, scene, run.data->outcome()));
    ++i;
  }
  addPoints(figure, points, inks, 0.85 * markerSize(std::ssize(points)));
  addClassLegend(figure, run.data->outcome());
  frameLines(figure);
  return figure;
}

Figure componentFigure(const RunResult& run, const MethodResult& result) {
  const Index last = result.discovery->scores.cols() - 1;
  const Discovery& yardstick = exactOf(run) != nullptr ? *exactOf(run) : *result.discovery;
  const double reach = std::max(judged(yardstick.scores).col(last).cwiseAbs().maxCoeff(), 1e-12);
  const std::string name = "component " + formatCount(last + 1);
  Figure figure =
      fieldFigure(*run.scene, signOf(run, *result.discovery, last) * result.surface->scores.col(0),
                  name, {-reach, reach}, inkOf(*result.method));
  figure.title = "Component " + formatCount(last + 1);
  figure.titleInk = inkOf(*result.method);
  figure.subtitle = "over the inputs";
  return figure;
}

Figure clusterFigure(const RunResult& run, const MethodResult& result) {
  const Scene& scene = *run.scene;
  const Surface& surface = *result.surface;
  const Index count = surface.scores.cols();
  const std::vector<Index> clusters = winners(judged(result.discovery->scores));
  // Each takes the colour of the exact cluster that it is most like.
  const std::vector<Index> colours = pairClusters(
      clusters, count, exactOf(run) != nullptr ? winners(judged(exactOf(run)->scores)) : clusters);

  Figure figure{.caveats = scene.caveats,
                .x = {scene.across.name, surface.window.x},
                .y = {scene.up.name, surface.window.y}};
  entitle(figure, run, result);
  std::vector<std::string> parts;
  if (const auto likeness = likenessToClasses(run, result))
    parts.push_back(formatPercent(*likeness) + " match the classes");
  if (const auto likeness = likenessToExact(run, result))
    parts.push_back(formatPercent(*likeness) + " match exact");
  figure.subtitle = parts.empty() ? "kernel k-means" : join(parts, " · ");

  HeatLayer& heat = figure.heat.emplace_back(latticeLayer(surface.window, surface.width));
  heat.palette = HeatLayer::Palette::Classes;
  heat.quantity = "lead";
  heat.values = surface.margins;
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

Figure labelledFigure(const RunResult& run, const MethodResult& result, bool withGraph) {
  MethodResult shown = result;
  if (!withGraph)
    shown = {result.method, {}, result.labelsAlone, {}, {}, {}, result.labelsAloneSurface};
  Figure figure = decisionMap(run, shown, {.exactBoundary = withGraph}).value();
  figure.title = std::string(result.method->family != nullptr ? result.method->name : "Exact") +
                 (withGraph ? ", with the graph"
                            : ", " + counted(run.data->labelledRows(), "label") + " alone");
  return figure;
}

}  // namespace

std::optional<double> likenessToExact(const RunResult& run, const MethodResult& result) {
  const Discovery* exact = exactOf(run);
  if (exact == nullptr || exact == result.discovery.get()) return std::nullopt;
  const Matrix& scores = result.discovery->scores;
  if (run.aim == Aim::Kind::Clusters)
    return clusterAgreement(winners(judged(scores)), scores.cols(), winners(judged(exact->scores)));
  const Index rows =
      std::min(scores.rows(), std::max(10 * kJudgedRows / scores.cols(), 4 * scores.cols()));
  return meanCanonicalCorrelation(scores.topRows(rows), exact->scores.topRows(rows));
}

std::optional<double> likenessToClasses(const RunResult& run, const MethodResult& result) {
  if (run.data->outcome().task != Task::Classification) return std::nullopt;
  const std::vector<Index> clusters = winners(judged(result.discovery->scores));
  std::vector<Index> classes;
  for (const double target : run.data->train.targets.head(clusters.size()))
    classes.push_back(std::isnan(target) ? -1 : static_cast<Index>(target));
  return clusterAgreement(clusters, result.discovery->scores.cols(), classes);
}

Sheet unlabelledSheet(const RunResult& run) {
  if (run.aim == Aim::Kind::Supervised || run.stage < RunResult::Stage::MapsDone) return {};
  Sheet sheet(run.aim == Aim::Kind::Clusters ? 1 : 2);
  for (const MethodResult& result : run.methods) {
    if (result.refusal) continue;
    if (run.aim == Aim::Kind::Clusters) {
      sheet[0].push_back(clusterFigure(run, result));
    } else if (run.aim == Aim::Kind::Components) {
      sheet[0].push_back(embeddingFigure(run, result));
      sheet[1].push_back(componentFigure(run, result));
    } else {
      sheet[0].push_back(labelledFigure(run, result, false));
      sheet[1].push_back(labelledFigure(run, result, true));
    }
  }
  return sheet;
}

}  // namespace bochner
