#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/kernel_pages.h"

namespace bochner {
namespace {

/// Row 1 is at the top.
Figure matrixFigure(const Matrix& matrix, HeatLayer::Palette palette, Interval scale,
                    const std::string& quantity) {
  const auto size = static_cast<double>(matrix.rows());
  const Interval range{0.5, size + 0.5};
  Figure figure{.x = {"row", range},
                .y = {"row", range, false, false, {{1, formatCount(matrix.rows())}, {size, "1"}}}};
  figure.x.ticks = {{1, "1"}, {size, formatCount(matrix.rows())}};
  const Matrix flipped = matrix.rowwise().reverse();
  figure.heat.push_back({.extent = {range, range},
                         .columns = matrix.rows(),
                         .values = {flipped.data(), flipped.data() + flipped.size()},
                         .palette = palette,
                         .scale = scale,
                         .quantity = quantity,
                         .sharp = true});
  return figure;
}

Figure eigenvalueFigure(const Anatomy& anatomy) {
  const double largest = anatomy.eigenvalues(0);
  const double least = std::max(anatomy.eigenvalues(Eigen::last) / 30, 1e-8 * largest);
  Figure figure{.title = "Eigenvalues",
                .subtitle = "of each Gram matrix",
                .x = {"rank", {1, static_cast<double>(anatomy.sampleRows)}, false, true},
                .y = {"eigenvalue", {least, 2 * largest}, true, true}};
  const auto add = [&](const Vector& values, const std::string& name, Ink ink, Dash dash) {
    // A map of lower rank leaves through the floor.
    Polyline curve;
    for (Index k = 0; k < values.size() && (k == 0 || values(k - 1) > least); ++k)
      curve.push_back({static_cast<double>(k + 1), std::max(values(k), least)});
    figure.lines.push_back({{curve}, ink, dash == Dash::Solid ? 2 : 1.4, dash, name});
    figure.legend.push_back({name, ink, LegendEntry::Symbol::Line, dash});
  };
  for (const MapAnatomy& map : anatomy.maps)
    add(map.eigenvalues, std::string(map.method->name), inkOf(*map.method), Dash::Solid);
  add(anatomy.eigenvalues, "exact", {}, Dash::Dashed);
  return figure;
}

double pairsOf(const Anatomy& anatomy) {
  return static_cast<double>(anatomy.sampleRows * (anatomy.sampleRows - 1)) / 2;
}

Figure largestErrorFigure(const RunResult& run) {
  constexpr double kRisk = 0.05;
  const Anatomy& anatomy = *run.anatomy;
  Figure figure{.title = "Largest kernel error",
                .subtitle = "over pairs of " + counted(anatomy.sampleRows, "row") +
                            " · band: " + counted(CurveBasis::kDraws, "draw"),
                .x = {"features D", {}, true, true},
                .y = {"largest error", {}, true, true}};
  for (const MapAnatomy& map : anatomy.maps) {
    const Ink ink = inkOf(*map.method);
    const std::optional<double> termRange = map.method->family->termRange;
    BandLayer band{{}, {}, ink.faded(0.18)};
    Polyline mean;
    Polyline bound;
    for (const CurvePoint& point : map.largestErrors) {
      const auto draws = static_cast<double>(point.draws);
      band.lower.push_back({draws, point.spread.low});
      band.upper.push_back({draws, point.spread.high});
      mean.push_back({draws, point.mean});
      // Hoeffding's bound, summed over the pairs, is kRisk here.
      if (termRange)
        bound.push_back(
            {draws, *termRange * std::sqrt(std::log(2 * pairsOf(anatomy) / kRisk) / (2 * draws))});
    }
    figure.bands.push_back(band);
    figure.lines.push_back({{mean}, ink, 2.2, Dash::Solid, std::string(map.method->name)});
    if (termRange) figure.lines.push_back({{bound}, ink, 1.6, Dash::Dotted, "bound"});
    figure.legend.push_back({std::string(map.method->name), ink});
  }
  figure.legend.push_back(
      {"95% bound", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
  frameLines(figure);
  const auto draws = static_cast<double>(run.settings.draws);
  figure.lines.push_back(
      {{{{draws, figure.y.range.low}, {draws, figure.y.range.high}}}, {Ink::Role::Accent}, 1.2});
  return figure;
}

Figure tailFigure(const RunResult& run, const MapAnatomy& map) {
  constexpr int kSteps = 100;
  const Family& family = *map.method->family;
  const auto count = static_cast<double>(map.errors.size());
  const double reach =
      std::max({1.1 * map.errors.back(), 1e-12,
                family.termRange.value_or(0) *
                    std::sqrt(std::log(2 * count) / (2 * static_cast<double>(map.draws)))});
  Figure figure{.subtitle = "errors of all pairs · in " + counted(CurveBasis::kDraws, "draw"),
                .x = {"ε", {0, reach}, false, true},
                .y = {"share with |error| ≥ ε", {0.5 / count, 2.5}, true, true}};
  entitle(figure, map, run);
  Polyline measured;
  Polyline bound;
  for (int step = 0; step <= kSteps; ++step) {
    const double epsilon = reach * step / kSteps;
    const auto larger = static_cast<double>(
        map.errors.end() - std::lower_bound(map.errors.begin(), map.errors.end(), epsilon));
    if (larger > 0) measured.push_back({epsilon, larger / count});
    if (family.termRange)
      bound.push_back(
          {epsilon, std::clamp(hoeffdingBound(family, map.draws, epsilon), 1e-30, 1.0)});
  }
  figure.lines.push_back({{measured}, figure.titleInk, 2.2, Dash::Solid, "measured"});
  figure.legend.push_back({"measured", figure.titleInk});
  if (bound.empty()) {
    figure.caveats.emplace_back("no bound: the draws are not independent");
    return figure;
  }
  figure.lines.push_back({{bound}, {}, 1.6, Dash::Dotted, "Hoeffding"});
  figure.legend.push_back({"Hoeffding's bound", {}, LegendEntry::Symbol::Line, Dash::Dotted});
  return figure;
}

}  // namespace

Sheet matricesPage(const RunResult& run) {
  constexpr Interval kDifferences{-0.3, 0.3};
  const Anatomy& anatomy = *run.anatomy;
  Sheet sheet(2);
  for (const MapAnatomy& map : anatomy.maps) {
    Figure& gram = sheet[0].emplace_back(
        matrixFigure(map.gram, HeatLayer::Palette::Diverging, {-1, 1}, "z(x)·z(y)"));
    entitle(gram, map, run);
    gram.subtitle = "ZZᵀ";
    const Matrix error = map.gram - anatomy.gram;
    Figure& difference = sheet[1].emplace_back(
        matrixFigure(error, HeatLayer::Palette::Diverging, kDifferences, "error"));
    difference.title = std::string(map.method->name) + " − exact";
    difference.titleInk = gram.titleInk;
    difference.subtitle = "largest error " + formatNumber(error.cwiseAbs().maxCoeff(), 2);
  }
  Figure& exact = sheet[0].emplace_back(
      matrixFigure(anatomy.gram, HeatLayer::Palette::Diverging, {-1, 1}, "k(x, y)"));
  exact.title = "Exact Gram matrix";
  exact.subtitle = "K on " + counted(anatomy.sampleRows, "row") + " · " +
                   (run.data->outcome().task == Task::Classification ? "sorted by class"
                                                                     : "sorted from left to right");
  sheet[1].push_back(eigenvalueFigure(anatomy));
  return sheet;
}

Sheet boundsPage(const RunResult& run) {
  if (run.anatomy->maps.empty())
    return {{{.title = "Largest kernel error", .subtitle = "no random features were drawn"}}};
  Sheet sheet{{largestErrorFigure(run)}, {}};
  for (const MapAnatomy& map : run.anatomy->maps) sheet[1].push_back(tailFigure(run, map));
  return sheet;
}

}  // namespace bochner
