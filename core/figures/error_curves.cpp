#include "core/figures/error_curves.h"

#include <cmath>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/measures/kernel_error.h"

namespace bochner {
namespace {

/// Each method's mean over its band, in units of 1/`factor`.
Figure curvesAgainstDraws(const Overview& overview, const std::map<const Method*, Curve>& curves,
                          double factor) {
  const auto largest =
      static_cast<double>(std::max(overview.curves.largestDraws, overview.settings.draws));
  Figure figure{.subtitle = "band: " + counted(kSeedsPerPoint, "draw"),
                .x = {"features D", {0.8, 1.3 * largest}, true, true},
                .y = {.range = {}, .grid = true}};
  for (const Method* method : overview.settings.methods) {
    if (!curves.contains(method) || curves.at(method).empty()) continue;
    const Ink ink = inkOf(*method);
    const std::string name(method->name);
    BandLayer band{{}, {}, ink.faded(0.18)};
    Polyline mean;
    Polyline expected;
    for (const CurvePoint& point : curves.at(method)) {
      const auto draws = static_cast<double>(point.draws);
      band.lower.push_back({draws, factor * point.spread.low});
      band.upper.push_back({draws, factor * point.spread.high});
      mean.push_back({draws, factor * point.mean});
      if (point.expected) {
        expected.push_back({draws, factor * *point.expected});
        figure.y.range.include(expected.back().y);
      }
      figure.y.range.include(factor * point.mean);
    }
    figure.bands.push_back(band);
    figure.lines.push_back({{mean}, ink, 2.2, Dash::Solid, name});
    if (!expected.empty()) figure.lines.push_back({{expected}, ink, 1.6, Dash::Dotted, "theory"});
    figure.legend.push_back({name, ink});
  }
  return figure;
}

/// A line at the settings' own D, with each method's own value on it.
template <class ValueOf>
void markPresentDraws(Figure& figure, const Overview& overview, const ValueOf& valueOf) {
  const auto draws = static_cast<double>(overview.settings.draws);
  figure.lines.push_back(
      {{{{draws, figure.y.range.low}, {draws, figure.y.range.high}}}, {Ink::Role::Accent}, 1.2});
  for (const MethodFit& result : overview.trained) {
    if (!result.method->drawsFeatures()) continue;
    if (const std::optional<double> value = valueOf(result)) {
      figure.scatters.push_back({{{draws, *value}}, inkOf(*result.method), 9});
    }
  }
}

/// Methods gain unequally from more rows, so the maps may rank them otherwise than the curves do.
void markWholeFits(Figure& figure, const Overview& overview, double factor) {
  for (const MethodFit& result : overview.trained)
    figure.scatters.push_back(
        {{{static_cast<double>(overview.settings.draws), factor * result.fit->testError.value()}},
         inkOf(*result.method),
         9,
         Marker::Rimmed});
  figure.legend.push_back(
      {"the maps' fits", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
  figure.caveats.push_back("lines: a sample of " + formatCount(overview.curves.trainRows) + " of " +
                           counted(overview.data->train.rows(), "row") +
                           "; more rows help some methods more than others");
}

}  // namespace

std::optional<Figure> kernelErrorFigure(const Overview& overview) {
  const std::string title = "Kernel approximation error";
  if (overview.curves.kernelError.empty())
    return Figure{.title = title, .subtitle = "no random features were trained"};
  Figure figure = curvesAgainstDraws(overview, overview.curves.kernelError, 1);
  if (figure.lines.empty()) return std::nullopt;

  figure.title = title;
  figure.subtitle = "over pairs of " +
                    counted(std::min(overview.data->train.rows(), KernelSample::kRows), "row") +
                    " · " + figure.subtitle;
  figure.legend.push_back({"theory", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
  figure.y.label = "RMS error";
  Interval& range = figure.y.range;
  figure.y.logarithmic = range.low > 0;
  const auto decadeBelow = [](double value) { return std::pow(10, std::floor(std::log10(value))); };
  range = figure.y.logarithmic
              ? Interval{std::min(range.low / 1.6, decadeBelow(range.high) / 11), range.high * 1.6}
              : Interval{0, std::max(1.1 * range.high, 1e-3)};
  markPresentDraws(figure, overview, [](const MethodFit& result) {
    return result.kernelError ? std::optional(result.kernelError->measured) : std::nullopt;
  });
  return figure;
}

std::optional<Figure> testErrorFigure(const Overview& overview) {
  const std::string title = "Test error";
  if (overview.curves.kernelError.empty())
    return Figure{.title = title, .subtitle = "no random features were trained"};
  if (overview.data->test.rows() == 0) return Figure{.title = title, .subtitle = "no test rows"};
  const double factor = errorFactor(overview.data->outcome().task);
  Figure figure = curvesAgainstDraws(overview, overview.curves.testError, factor);
  if (figure.lines.empty()) return std::nullopt;

  figure.title = title;
  figure.subtitle = "against D · " + figure.subtitle;
  figure.y.label = errorLabel(overview.data->outcome().task);
  for (const Method* method : overview.settings.methods) {
    if (!overview.curves.levels.contains(method)) continue;
    const Method& machine = *method;
    const double y = factor * overview.curves.levels.at(method);
    figure.lines.push_back({{{{figure.x.range.low, y}, {figure.x.range.high, y}}},
                            inkOf(machine),
                            1.2,
                            Dash::Dashed,
                            shortName(machine)});
    figure.legend.push_back(
        {shortName(machine), inkOf(machine), LegendEntry::Symbol::Line, Dash::Dashed});
    figure.y.range.include(y);
    if (overview.settings.exactRows < overview.curves.trainRows &&
        machine.isRowLimited(overview.settings.kernel)) {
      figure.caveats.push_back(shortName(machine) + " trained on " +
                               counted(overview.settings.exactRows, "row"));
    }
  }
  const bool sampled = overview.curves.trainRows < overview.data->train.rows();
  for (const MethodFit& result : overview.trained)
    figure.y.range.include(factor * result.fit->testError.value());
  figure.y.range = {0, figure.y.range.high > 0 ? 1.1 * figure.y.range.high : 1};
  markPresentDraws(figure, overview, [&](const MethodFit& result) {
    return sampled ? std::nullopt : std::optional(factor * result.fit->testError.value());
  });
  if (sampled) markWholeFits(figure, overview, factor);
  return figure;
}

}  // namespace bochner
