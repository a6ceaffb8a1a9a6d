#include "core/figures/error_curves.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/measures/kernel_error.h"

namespace bochner {
namespace {

double presentValue(const ErrorCurves& found, const Fits& present) {
  return found.along->get(present.settings).value_or(found.values[0]);
}

/// Each method's mean over its band, in units of 1/`factor`.
Figure curvesAlongSetting(const ErrorCurves& found, const Fits& present, double factor) {
  const bool alongDraws = found.along == &fields::kDraws;
  Interval range{found.values.front(), found.values.back()};
  range.include(presentValue(found, present));
  const bool logarithmic =
      found.along->spacing == NumberField::Spacing::Logarithmic && range.low > 0;
  Figure figure{
      .subtitle = alongDraws ? "the band spans " + counted(kSeedsPerPoint, "draw")
                             : "as " + std::string(found.along->symbol()) + " moves",
      .x = {alongDraws ? "features D" : std::string(found.along->label),
            logarithmic ? Interval{0.8 * range.low, 1.3 * range.high} : range.padded(0.03),
            logarithmic, true},
      .y = {.range = {}, .grid = true}};
  for (const Method* method : found.settings.methods) {
    if (!found.curves.contains(method) || found.curves.at(method).empty()) continue;
    const Ink ink = inkOf(*method);
    BandLayer band{{}, {}, ink.faded(0.18)};
    Polyline mean;
    Polyline expected;
    for (const CurvePoint& point : found.curves.at(method)) {
      band.lower.push_back({point.setting, factor * point.spread.low});
      band.upper.push_back({point.setting, factor * point.spread.high});
      mean.push_back({point.setting, factor * point.mean});
      if (point.expected) {
        expected.push_back({point.setting, factor * *point.expected});
        figure.y.range.include(expected.back().y);
      }
      figure.y.range.include(factor * point.mean);
    }
    const bool drawn = method->drawsFeatures();
    const std::string name = drawn ? std::string(method->name) : shortName(*method);
    const Dash dash = drawn ? Dash::Solid : Dash::Dashed;
    if (alongDraws) figure.bands.push_back(band);
    figure.lines.push_back({{mean}, ink, drawn ? 2.2 : 1.4, dash, name});
    if (!expected.empty()) figure.lines.push_back({{expected}, ink, 1.6, Dash::Dotted, "theory"});
    figure.legend.push_back({name, ink, LegendEntry::Symbol::Line, dash});
  }
  return figure;
}

/// A line at the setting's present value, with each method's own error on it.
template <class ErrorOf>
void markPresentFits(Figure& figure, const ErrorCurves& found, const Fits& present, Marker marker,
                     const ErrorOf& errorOf) {
  const double at = presentValue(found, present);
  figure.lines.push_back(
      {{{{at, figure.y.range.low}, {at, figure.y.range.high}}}, {Ink::Role::Accent}, 1.2});
  for (const MethodFit& result : present.trained) {
    const std::optional<double> error = errorOf(result);
    if (error && (found.curves.contains(result.method) || marker == Marker::Rimmed))
      figure.scatters.push_back({{{at, *error}}, inkOf(*result.method), 9, marker});
  }
}

void addLevels(Figure& figure, const ErrorCurves& found, double factor) {
  for (const Method* method : found.settings.methods) {
    if (!found.levels.contains(method)) continue;
    const double y = factor * found.levels.at(method);
    const std::string name =
        method->drawsFeatures() ? std::string(method->name) : shortName(*method);
    figure.lines.push_back({{{{figure.x.range.low, y}, {figure.x.range.high, y}}},
                            inkOf(*method),
                            1.2,
                            Dash::Dashed,
                            name});
    figure.legend.push_back({name, inkOf(*method), LegendEntry::Symbol::Line, Dash::Dashed});
    figure.y.range.include(y);
    if (const Index rows = found.keyOf(*method).features.trainRows; rows < found.trainRows)
      figure.caveats.push_back(name + " is trained on " + counted(rows, "row"));
  }
}

}  // namespace

std::optional<Figure> kernelErrorFigure(const ErrorCurves& found, const Fits& present) {
  Figure figure = curvesAlongSetting(found, present, 1);
  if (figure.lines.empty() || found.data != present.data) return std::nullopt;
  figure.title = "Kernel approximation error";
  if (std::ranges::count(figure.lines, "theory", &LineLayer::name) > 0)
    figure.legend.push_back(
        {"theory", {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
  figure.y.label = "RMS error";
  Interval& range = figure.y.range;
  figure.y.logarithmic = range.low > 0 && found.along == &fields::kDraws;
  const auto decadeBelow = [](double value) { return std::pow(10, std::floor(std::log10(value))); };
  range = figure.y.logarithmic
              ? Interval{std::min(range.low / 1.6, decadeBelow(range.high) / 11), range.high * 1.6}
              : Interval{0, std::max(1.1 * range.high, 1e-3)};
  markPresentFits(figure, found, present, Marker::Filled, [](const MethodFit& result) {
    return result.kernelError ? std::optional(result.kernelError->measured) : std::nullopt;
  });
  return figure;
}

std::optional<Figure> testErrorFigure(const ErrorCurves& found, const Fits& present) {
  const double factor = errorFactor(found.data->outcome().task);
  Figure figure = curvesAlongSetting(found, present, factor);
  if (figure.lines.empty() || found.data != present.data) return std::nullopt;
  figure.title = "Test error";
  figure.y.label = errorLabel(found.data->outcome().task);
  addLevels(figure, found, factor);
  // One wild fit must not flatten the rest of the curves.
  if (const double constant = factor * constantPredictorError(*found.data).value(); constant > 0)
    figure.y.range.high = std::min(figure.y.range.high, 2 * constant);
  for (const MethodFit& result : present.trained)
    figure.y.range.include(factor * result.fit->testError.value());
  figure.y.range = {0, figure.y.range.high > 0 ? 1.1 * figure.y.range.high : 1};
  // Methods gain unequally from more rows, so the maps may rank them otherwise than the curves do.
  const bool sampled = found.trainRows < found.data->train.rows();
  markPresentFits(figure, found, present, sampled ? Marker::Rimmed : Marker::Filled,
                  [&](const MethodFit& result) { return factor * result.fit->testError.value(); });
  if (!sampled) return figure;
  figure.legend.push_back(
      {"the maps' fits", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
  figure.caveats.push_back("the lines use a sample of " + formatCount(found.trainRows) + " of " +
                           counted(found.data->train.rows(), "row"));
  return figure;
}

}  // namespace bochner
