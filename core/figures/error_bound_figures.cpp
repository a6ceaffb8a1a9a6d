#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/kernel_figures.h"

namespace bochner {
namespace {

double pairsOf(const ErrorBounds& bounds) {
  return static_cast<double>(wideProduct(bounds.sampleRows, bounds.sampleRows - 1)) / 2;
}

Figure tailFigure(const ErrorBounds& bounds, const MapErrors& map) {
  constexpr int kSteps = 100;
  const Family& family = *map.method->family;
  const auto count = static_cast<double>(map.errors.size());
  const double reach =
      std::max({1.1 * map.errors.back(), 1e-12,
                (map.bounded ? family.drawEstimateRange.value_or(0) : 0) *
                    std::sqrt(std::log(2 * count) / (2 * static_cast<double>(map.draws)))});
  Figure figure{.subtitle = "the errors of all pairs, in " + counted(kSeedsPerPoint, "draw"),
                .x = {"ε", {0, reach}, false, true},
                .y = {"share with |error| ≥ ε", {0.5 / count, 2.5}, true, true}};
  setTitle(figure, map, bounds.settings);
  Polyline measured;
  Polyline bound;
  for (int step = 0; step <= kSteps; ++step) {
    const double epsilon = reach * step / kSteps;
    const auto larger = static_cast<double>(
        map.errors.end() - std::lower_bound(map.errors.begin(), map.errors.end(), epsilon));
    if (larger > 0) measured.push_back({epsilon, larger / count});
    if (map.bounded)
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

std::vector<Figure> tailFigures(const ErrorBounds& bounds) {
  std::vector<Figure> figures;
  figures.reserve(bounds.maps.size());
  for (const MapErrors& map : bounds.maps) figures.push_back(tailFigure(bounds, map));
  return figures;
}

Figure largestErrorFigure(const ErrorBounds& bounds) {
  constexpr double kRisk = 0.05;
  Figure figure{.title = "Largest kernel error",
                .subtitle = "over pairs of " + counted(bounds.sampleRows, "row") +
                            " · the band spans " + counted(kSeedsPerPoint, "draw"),
                .x = {"features D", {}, true, true},
                .y = {"largest error", {}, true, true}};
  for (const MapErrors& map : bounds.maps) {
    const Ink ink = inkOf(*map.method);
    const double drawEstimateRange = map.method->family->drawEstimateRange.value_or(0);
    BandLayer band{{}, {}, ink.faded(0.18)};
    Polyline mean;
    Polyline bound;
    for (const CurvePoint& point : map.largestErrors) {
      const auto draws = point.setting;
      band.lower.push_back({draws, point.spread.low});
      band.upper.push_back({draws, point.spread.high});
      mean.push_back({draws, point.mean});
      // Hoeffding's bound, summed over the pairs, is kRisk here.
      if (map.bounded)
        bound.push_back(
            {draws,
             drawEstimateRange * std::sqrt(std::log(2 * pairsOf(bounds) / kRisk) / (2 * draws))});
    }
    figure.bands.push_back(band);
    figure.lines.push_back({{mean}, ink, 2.2, Dash::Solid, std::string(map.method->name)});
    if (map.bounded) figure.lines.push_back({{bound}, ink, 1.6, Dash::Dotted, "bound"});
    figure.legend.push_back({std::string(map.method->name), ink});
  }
  figure.legend.push_back(
      {"95% bound", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
  frameLines(figure);
  const auto draws = static_cast<double>(bounds.settings.draws);
  figure.lines.push_back(
      {{{{draws, figure.y.range.low}, {draws, figure.y.range.high}}}, {Ink::Role::Accent}, 1.2});
  return figure;
}

}  // namespace bochner
