#include "core/figures/threshold_figures.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

constexpr Interval kUnitAxis{-0.02, 1.02};

Point placeOnCurve(const OperatingPoints& points, Index k, ThresholdPlot plot) {
  if (plot == ThresholdPlot::Roc) return {points.falseAlarmRate(k), points.recall(k)};
  return {points.recall(k), points.precision(std::max<Index>(k, 1))};
}

/// Without the points that are too near the last to be seen.
Polyline thinnedCurve(const OperatingPoints& points, ThresholdPlot plot) {
  constexpr double kLeastStep = 0.004;
  Polyline curve{placeOnCurve(points, 0, plot)};
  for (Index k = 1; k < points.size(); ++k) {
    const Point next = placeOnCurve(points, k, plot);
    if (k + 1 == points.size() ||
        std::hypot(next.x - curve.back().x, next.y - curve.back().y) >= kLeastStep)
      curve.push_back(next);
  }
  return curve;
}

std::string whyNoCurves(const ThresholdExplanation& found) {
  if (!found.whyUncalibrated.empty()) return "There are no probabilities. " + found.whyUncalibrated;
  return found.curves.empty()
             ? ""
             : "It is undefined, as the test rows need some of this class and some of another.";
}

void addGuess(Figure& figure, Polyline line, const char* name) {
  figure.lines.push_back({{std::move(line)}, {Ink::Role::Muted}, 1.2, Dash::Dotted});
  figure.legend.push_back({name, {Ink::Role::Muted}, LegendEntry::Symbol::Line, Dash::Dotted});
}

void addCurve(Figure& figure, const ThresholdExplanation& found, const MethodFit& result,
              ThresholdPlot plot) {
  const ProbabilityCurves& curves = *found.curves.at(result.method);
  const std::string name = nameOf(*result.method, found.settings);
  const Ink ink = inkOf(*result.method);
  const bool inspected = &result == &found.inspected();
  const Dash dash = &result == found.beside() ? Dash::Dashed : Dash::Solid;
  const bool calibration = plot == ThresholdPlot::Calibration;
  figure.lines.push_back({{calibration ? curves.reliability : thinnedCurve(curves.points, plot)},
                          ink,
                          inspected ? 2.2 : 1.4,
                          dash,
                          name});
  figure.legend.push_back({name, ink, LegendEntry::Symbol::Line, dash});
  if (calibration) figure.scatters.push_back({curves.reliability, ink, 5});

  const std::optional<double> threshold = found.thresholdOf(*result.method);
  if (!threshold || (calibration && !inspected)) return;
  if (calibration) {
    figure.lines.push_back(
        {{{{*threshold, kUnitAxis.low}, {*threshold, kUnitAxis.high}}}, {Ink::Role::Accent}, 2});
  } else {
    figure.scatters.push_back({{placeOnCurve(curves.points, curves.points.at(*threshold), plot)},
                               ink,
                               inspected ? 13.0 : 8.0,
                               Marker::Rimmed});
  }
}

}  // namespace

Figure thresholdFigure(const ThresholdExplanation& found, ThresholdPlot plot) {
  constexpr std::array kTitles{"ROC", "Precision against recall", "Calibration"};
  const std::string sought =
      inQuotes(found.data->outcome().classes.at(found.view.shownClass.value()));
  Figure figure{.title = kTitles.at(static_cast<std::size_t>(plot))};
  const OperatingPoints* points = found.inspectedPoints();
  if (points == nullptr) {
    if (const std::string why = whyNoCurves(found); !why.empty()) figure.caveats.push_back(why);
    figure.subtitle = figure.caveats.empty() ? "not measured yet" : "for " + sought;
    return figure;
  }
  for (const MethodFit& result : found.trained) {
    if (found.curves.contains(result.method)) addCurve(figure, found, result, plot);
  }

  const auto axis = [](std::string label) {
    return Axis{std::move(label), kUnitAxis, false, true};
  };
  const std::optional<double> threshold = found.thresholdOf(*found.inspected().method);
  const Index k = points->at(threshold.value_or(0));
  const std::string owner(found.inspected().method->name);
  if (plot == ThresholdPlot::Roc) {
    figure.x = axis("false positive rate");
    figure.y = axis("recall of " + sought);
    figure.subtitle =
        owner + ": AUC " + formatMeasurement(Metric::Auc, found.area(), Task::Classification) +
        (threshold ? " · " + formatPercent(points->falseAlarmRate(k)) + " false positives" : "");
    addGuess(figure, {{0, 0}, {1, 1}}, "guessing");
  } else if (plot == ThresholdPlot::PrecisionRecall) {
    figure.x = axis("recall of " + sought);
    figure.y = axis("precision");
    figure.subtitle = "average precision " + formatFixed(points->averagePrecision(), 3) +
                      (threshold && k > 0 ? " · " + formatPercent(points->precision(k)) +
                                                " at recall " + formatPercent(points->recall(k))
                                          : "");
    const double share = points->precision(points->size() - 1);
    addGuess(figure, {{0, share}, {1, share}}, "guessing");
  } else {
    figure.x = axis("probability of " + sought);
    figure.y = axis("share of rows that are");
    figure.subtitle = "on " + counted(found.data->test.rows(), "test row") +
                      (threshold ? " · threshold " + formatNumber(*threshold, 4) : "");
    addGuess(figure, {{0, 0}, {1, 1}}, "perfect");
  }
  return figure;
}

std::optional<double> thresholdAt(const ThresholdExplanation& found, ThresholdPlot plot,
                                  Point position) {
  const OperatingPoints* points = found.inspectedPoints();
  if (points == nullptr || found.data->outcome().classCount() != 2) return std::nullopt;
  if (plot == ThresholdPlot::Calibration)
    return std::clamp(std::round(100 * position.x) / 100, 0.01, 0.99);
  const Index withinAPixel = points->size() / 300;
  if (plot == ThresholdPlot::PrecisionRecall)
    return plainThreshold(*points, pointWithRecall(*points, position.x), withinAPixel);
  const auto distance = [&](Index k) {
    const Point place = placeOnCurve(*points, k, plot);
    return std::hypot(place.x - position.x, place.y - position.y);
  };
  Index nearest = 1;
  for (Index k = 2; k < points->size(); ++k)
    nearest = distance(k) < distance(nearest) ? k : nearest;
  return plainThreshold(*points, nearest, withinAPixel);
}

std::string describeThreshold(const ThresholdExplanation& found) {
  const OperatingPoints* points = found.inspectedPoints();
  const std::optional<double> threshold =
      points != nullptr ? found.thresholdOf(*found.inspected().method) : std::nullopt;
  if (!threshold) return {};
  const Index k = points->at(*threshold);
  const std::string sought = inQuotes(found.data->outcome().classes[1]);
  const std::string text =
      (found.settings.judging.calibrates()
           ? "At a threshold of " + formatExact(found.mirrored(*threshold)) +
                 (found.view.shownClass == 0 ? " for " + inQuotes(found.data->outcome().classes[1])
                                             : "")
           : "At a score of 0, which is a probability of " + formatNumber(*threshold, 2)) +
      ", " + std::string(found.inspected().method->name);
  if (k == 0) return text + " predicts " + sought + " for no test row.";
  return text + " finds " + formatPercent(points->recall(k)) + " of the test rows that are " +
         sought + ", at a precision of " + formatPercent(points->precision(k)) + ".";
}

}  // namespace bochner
