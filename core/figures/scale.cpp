#include "core/figures/scale.h"

#include <cmath>

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

using Place = Point (*)(const ScalePoint&, double errorFactor);

Point memoryOf(const ScalePoint& point, double /*errorFactor*/) {
  return {static_cast<double>(point.rows), point.bytes / 1e6};
}

Polyline curveOf(const ScaleCurves& scale, const ScaleCurve& result, Place place) {
  Polyline curve;
  for (const ScalePoint& point : result.points)
    curve.push_back(place(point, errorFactor(scale.data->outcome().task)));
  return curve;
}

double logInterpolate(const Polyline& curve, double x) {
  std::size_t i = 1;
  while (i + 1 < curve.size() && curve[i].x < x) ++i;
  return curve[i - 1].y *
         std::pow(curve[i].y / curve[i - 1].y,
                  std::log(x / curve[i - 1].x) / std::log(curve[i].x / curve[i - 1].x));
}

/// For a method on the exact kernel that stopped short of all the rows: its predicted point, or
/// else where its slope leads.
std::optional<Point> extrapolation(const ScaleCurves& scale, const ScaleCurve& result,
                                   Place place) {
  const Polyline curve = curveOf(scale, result, place);
  const auto all = static_cast<double>(scale.rows);
  const std::optional<double> slope = finalSlope(curve);

  const bool ended =
      scale.stage == ScaleCurves::Stage::Done || result.waiting || !result.ending.empty();
  if (result.method->drawsFeatures() || !ended || !slope || curve.back().x >= all)
    return std::nullopt;
  if (result.predicted) return place(*result.predicted, 1);
  return Point{all, curve.back().y * std::pow(all / curve.back().x, *slope)};
}

void addCaveats(Figure& figure, const ScaleCurves& scale) {
  for (const Method* method : scale.settings.methods) {
    const std::string name(method->name);
    if (scale.find(*method) == nullptr) {
      figure.caveats.push_back(name + " cannot use this kernel");
      continue;
    }
    const ScaleCurve& curve = *scale.find(*method);
    if (!curve.ending.empty()) figure.caveats.push_back(name + " stops: " + curve.ending);
    if (std::any_of(curve.points.begin(), curve.points.end(),
                    [](const ScalePoint& point) { return !point.converged; })) {
      figure.caveats.push_back(name + " has not converged at every size");
    }
  }
}

/// Every method's measured points, on log axes.
std::optional<Figure> measured(const ScaleCurves& scale, Place place, bool withSlopes) {
  Figure figure{.x = {"training rows", {}, true, true}, .y = {"", {}, true, true}};
  for (const ScaleCurve& result : scale.curves) {
    const Polyline curve = curveOf(scale, result, place);
    if (curve.empty()) continue;
    const Ink ink = inkOf(*result.method);
    const std::string name(result.method->name);
    const std::optional<double> slope = withSlopes ? finalSlope(curve) : std::nullopt;
    figure.lines.push_back({{curve}, ink, 2, Dash::Solid, name});
    figure.scatters.push_back({curve, ink, 7});
    figure.legend.push_back(
        {name + (slope ? ", slope " + formatExact(std::round(10 * *slope) / 10 + 0.0) : ""), ink});
    if (const auto end = withSlopes ? extrapolation(scale, result, place) : std::nullopt) {
      figure.lines.push_back({{{curve.back(), *end}}, ink, 1.8, Dash::Dotted});
      figure.caveats = {"dotted: extrapolated to all the rows"};
    }
  }
  if (figure.lines.empty()) return std::nullopt;
  frameLines(figure);
  return figure;
}

std::optional<Figure> againstRows(const ScaleCurves& scale, Place place, bool withSlopes) {
  std::optional<Figure> figure = measured(scale, place, withSlopes);
  if (figure) figure->x.range.include(1.25 * static_cast<double>(scale.rows));
  return figure;
}

Point timeOf(const ScalePoint& point, double /*errorFactor*/) {
  return {static_cast<double>(point.rows), point.seconds};
}

void markWhereExactIsSlower(Figure& figure, const ScaleCurves& scale) {
  const ScaleCurve* exact = scale.find(exactMethod());
  if (exact == nullptr) return;
  Polyline rising = curveOf(scale, *exact, timeOf);
  if (const auto end = extrapolation(scale, *exact, timeOf)) rising.push_back(*end);
  std::vector<std::string> crossings;
  for (const ScaleCurve& result : scale.curves) {
    const Polyline other = curveOf(scale, result, timeOf);
    if (!result.method->drawsFeatures() || rising.size() < 2 || other.size() < 2) continue;
    const std::string name(result.method->name);
    if (const std::optional<Point> crossing = overtaking(rising, other)) {
      figure.scatters.push_back({{*crossing}, inkOf(*result.method), 17, Marker::Ring});
      crossings.push_back(name + " from " + counted(nearestWhole(rounded(crossing->x, 2)), "row"));
    } else if (rising[0].y > other[0].y && rising[1].y > other[1].y) {
      crossings.push_back(name + " throughout");
    }
  }
  if (!crossings.empty()) figure.subtitle = "exact is slower than " + join(crossings, ", ");
}

std::optional<Figure> withErrors(const ScaleCurves& scale, const std::string& title,
                                 std::optional<Figure> figure) {
  if (!figure) return figure;
  if (scale.testRows == 0) return Figure{.title = title, .subtitle = "no test rows"};
  figure->title = title;
  figure->y.label = errorLabel(scale.data->outcome().task);
  return figure;
}

}  // namespace

std::optional<double> finalSlope(const Polyline& curve) {
  if (curve.size() < 3) return std::nullopt;
  const Index count = std::max<Index>((std::ssize(curve) + 1) / 2, 3);
  const auto logs = [&](double Point::*coordinate) -> Eigen::ArrayXd {
    const Eigen::ArrayXd values = Eigen::ArrayXd::NullaryExpr(
        count, [&](Index i) { return std::log(curve.end()[i - count].*coordinate); });
    return values - values.mean();
  };
  return (logs(&Point::x) * logs(&Point::y)).sum() / logs(&Point::x).square().sum();
}

std::optional<Point> overtaking(const Polyline& rising, const Polyline& other) {
  const auto lead = [&](double x) {
    return std::log(logInterpolate(rising, x) / logInterpolate(other, x));
  };
  double after = std::min(rising.back().x, other.back().x);
  if (lead(after) <= 0) return std::nullopt;
  for (auto point = other.rbegin(); point != other.rend(); ++point) {
    if (point->x >= after) continue;
    if (lead(point->x) <= 0) {
      const double x =
          point->x * std::pow(after / point->x, lead(point->x) / (lead(point->x) - lead(after)));
      return Point{x, logInterpolate(other, x)};
    }
    after = point->x;
  }
  return std::nullopt;
}

std::optional<Figure> timeAgainstRows(const ScaleCurves& scale) {
  std::optional<Figure> figure = againstRows(scale, timeOf, true);
  if (!figure) return figure;
  figure->title = "Training time";
  figure->subtitle = "from scratch, on " + counted(scale.settings.threadCount(), "thread");
  figure->y.label = "seconds";
  markWhereExactIsSlower(*figure, scale);
  addCaveats(*figure, scale);
  return figure;
}

std::optional<Figure> memoryAgainstRows(const ScaleCurves& scale) {
  std::optional<Figure> figure = againstRows(scale, memoryOf, true);
  if (!figure) return figure;
  figure->title = "Training memory";
  figure->subtitle = "beside the data · from the sizes of the arrays";
  figure->y.label = "megabytes";
  return figure;
}

std::optional<Figure> errorAgainstRows(const ScaleCurves& scale) {
  std::optional<Figure> figure = againstRows(
      scale,
      [](const ScalePoint& point, double factor) {
        return Point{static_cast<double>(point.rows), factor * point.testError.value_or(0)};
      },
      false);
  if (figure) {
    figure->subtitle =
        "D = " + formatCount(scale.settings.draws) + ", on " + counted(scale.testRows, "test row");
    if (scale.rows > scale.data->train.rows()) figure->subtitle += " · more points were generated";
  }
  return withErrors(scale, "Test error", figure);
}

std::optional<Figure> errorAgainstTime(const ScaleCurves& scale) {
  std::optional<Figure> figure = measured(
      scale,
      [](const ScalePoint& point, double factor) {
        return Point{point.seconds, factor * point.testError.value_or(0)};
      },
      false);
  if (figure) {
    figure->subtitle = "a point for each number of rows; lower left is better";
    figure->x.label = "seconds to train";
  }
  return withErrors(scale, "Error against time", figure);
}

}  // namespace bochner
