#include "core/figures/prediction_figure.h"

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/scene_layers.h"
#include "core/measures/metrics.h"

namespace bochner {
namespace {

constexpr Index kMostWithRates = 6;

void addConfusion(Figure& figure, const PreparedData& data, const Fit& fit, const MethodFit* exact,
                  bool withRates) {
  constexpr Index kMostWithCounts = 10;
  constexpr Index kMostWithExactCounts = 4;
  constexpr Index kMostWithReadOuts = 50;
  const std::vector<std::string>& names = data.outcome().classes;
  const Index classes = std::ssize(names);
  const Matrix counts = confusionMatrix(fit.test.values, data.test.targets, classes);
  const bool withExact = exact != nullptr && classes <= kMostWithExactCounts;
  const Matrix exactCounts =
      withExact ? confusionMatrix(exact->fit->test.values, data.test.targets, classes) : Matrix();

  const Interval range{-0.5, static_cast<double>(classes) - 0.5};
  figure.title = "Confusion";
  if (withExact) figure.subtitle += " · " + shortName(*exact->method) + " in brackets";
  figure.x = {"predicted", range};
  figure.y = {"actual", range};
  HeatLayer heat{{range, range},           classes, {},
                 HeatLayer::Palette::Tint, {0, 1},  "share of the class"};
  heat.sharp = true;
  constexpr Index kMostCharactersAcross = 24;
  const bool legible =
      classes <= kMostWithCounts &&
      classes * std::ssize(formatCount(nearestWhole(counts.maxCoeff()))) <= kMostCharactersAcross;
  for (Index row = 0; row < classes; ++row) {
    const Index actual = classes - 1 - row;  // The first class is at the top.
    figure.x.ticks.push_back({static_cast<double>(row), onOneLine(names[row])});
    figure.y.ticks.push_back({static_cast<double>(row), onOneLine(names[actual])});
    const double total = std::max(counts.row(actual).sum(), 1.0);
    for (Index predicted = 0; predicted < classes; ++predicted) {
      const auto count = [&](const Matrix& of) {
        return formatCount(nearestWhole(of(actual, predicted)));
      };
      heat.values.push_back(counts(actual, predicted) / total);
      const Point place{static_cast<double>(predicted), static_cast<double>(row)};
      const std::string rate =
          counts.row(actual).sum() > 0 ? formatPercent(heat.values.back()) : "–";
      if (classes <= kMostWithReadOuts)
        figure.regions.push_back({{{place.x - 0.5, place.x + 0.5}, {place.y - 0.5, place.y + 0.5}},
                                  count(counts) + " of " + inQuotes(names[actual]) + " (" + rate +
                                      ") predicted as " + inQuotes(names[predicted])});
      if (!legible || (!withExact && counts(actual, predicted) == 0)) continue;
      figure.labels.push_back(
          {place, count(counts) + (withRates && classes <= kMostWithRates ? "\n" + rate : "") +
                      (withExact ? "\n(" + count(exactCounts) + ")" : "")});
    }
  }
  figure.heat.push_back(std::move(heat));
}

void addPredictedAgainstActual(Figure& figure, const PreparedData& data, const MethodFit& result,
                               const MethodFit* exact) {
  constexpr Index kMostPoints = 1000;
  const Index shown = std::min(data.test.rows(), kMostPoints);
  Interval range;
  const auto addPoints = [&](const Method& method, const Fit& fit, double opacity) {
    ScatterLayer layer{{}, inkOf(method).faded(opacity), 5.5, Marker::Filled, kMostPoints};
    for (Index i = 0; i < data.test.rows(); ++i) {
      layer.points.push_back({data.test.targets(i), fit.test.values(i)});
      range.include(data.test.targets(i));
      range.include(fit.test.values(i));
    }
    // The axes reach to the extreme rows, so those are drawn even if the rest are a sample.
    for (std::size_t place = 0; layer.points.size() > kMostPoints && place < 4; ++place) {
      const auto along = [place](Point point) {
        return (place % 2 == 0 ? 1 : -1) * (place < 2 ? point.x : point.y);
      };
      std::swap(layer.points[place],
                *std::ranges::max_element(std::span(layer.points).subspan(place), {}, along));
    }
    figure.legend.push_back({std::string(method.name), layer.ink, LegendEntry::Symbol::Marker});
    figure.scatters.push_back(std::move(layer));
  };
  if (exact != nullptr) addPoints(*exact->method, *exact->fit, 0.45);
  addPoints(*result.method, *result.fit, 0.85);

  range = range.padded(0.05);
  figure.title = "Predicted against actual";
  figure.x = {"actual " + data.outcome().name, range, false, true};
  figure.y = {"predicted", range, false, true};
  figure.x.dates = figure.y.dates = data.outcome().dates;
  figure.lines.push_back(
      {{{{range.low, range.low}, {range.high, range.high}}}, {Ink::Role::Muted}, 1});
  if (shown < data.test.rows())
    figure.caveats.push_back(formatCount(shown) + " of " + formatCount(data.test.rows()) +
                             " points drawn; the CSV has all");
}

Figure predictionsBeside(const Fits& fits, const MethodFit& result, bool withRates) {
  const Method& method = *result.method;
  const PreparedData& data = *fits.data;
  if (data.test.rows() == 0) return Figure{.title = "Predictions", .subtitle = "no test rows"};

  const Method* reference = fits.reference();
  const MethodFit* exact =
      reference != nullptr && reference != &method ? fits.find(*reference) : nullptr;
  const Task task = data.outcome().task;
  Figure figure{
      .titleInk = inkOf(method),
      .subtitle = nameOf(method, fits.settings) + " on " + counted(data.test.rows(), "test row") +
                  (task == Task::Regression ? ": RMSE " : ": error ") +
                  formatRounded(Metric::Error, result.fit->measures[Metric::Error], task)};
  if (task == Task::Classification) {
    addConfusion(figure, data, *result.fit, exact, withRates);
  } else {
    addPredictedAgainstActual(figure, data, result, exact);
  }
  if (exact != nullptr && exact->fit->trainRows < data.train.rows()) {
    figure.caveats.push_back(shortName(*exact->method) + " trained on " +
                             counted(exact->fit->trainRows, "row"));
  }
  return figure;
}

}  // namespace

std::optional<Figure> predictionFigure(const Fits& fits, const Method& method) {
  const MethodFit* result = fits.find(method);
  return result != nullptr ? std::optional(predictionsBeside(fits, *result, false)) : std::nullopt;
}

Figure confusionFigure(const Fits& fits, const MethodFit& result) {
  Figure figure = predictionsBeside(fits, result, true);
  figure.caveats.insert(figure.caveats.begin(),
                        fits.data->outcome().classCount() <= kMostWithRates
                            ? "rates and shading are shares of the actual class"
                            : "shading is the share of the actual class; point at a cell for it");
  return figure;
}

}  // namespace bochner
