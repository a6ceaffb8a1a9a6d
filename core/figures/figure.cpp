#include "core/figures/figure.h"

#include <cmath>
#include <span>
#include <tuple>

#include "core/base/text.h"
#include "core/figures/ticks.h"

namespace bochner {
namespace {

std::string coordinate(const Axis& axis, double value) {
  for (const Tick& tick : axis.ticks) {
    if (std::abs(tick.position - value) <= 0.5) return axis.label + " " + tick.text;
  }
  return axis.label + " = " + formatOn(axis, value);
}

std::string readHeat(const Figure& figure, const HeatLayer& heat, Point position) {
  const auto cellAlong = [](Interval range, double value, Index cells) {
    return std::min(static_cast<Index>(range.fractionOf(value) * static_cast<double>(cells)),
                    cells - 1);
  };
  const Index cell = cellAlong(heat.extent.x, position.x, heat.columns) +
                     cellAlong(heat.extent.y, position.y, heat.rows()) * heat.columns;
  const std::string winner =
      heat.classes.empty() ? "" : "predicts " + heat.classNames[heat.classes[cell]] + ", ";
  return coordinate(figure.x, position.x) + ", " + coordinate(figure.y, position.y) + ": " +
         winner + heat.quantity + " " + formatWithin(heat.values[cell], heat.scale, 3);
}

std::string readLines(const Figure& figure, double x) {
  const auto distance = [&](const Point& point) {
    return figure.x.logarithmic ? std::abs(std::log(point.x / x)) : std::abs(point.x - x);
  };
  std::string place;
  std::vector<std::string> values;
  for (const LineLayer& line : figure.lines) {
    if (line.name.empty() || line.curves.at(0).empty()) continue;
    const Point nearest = *std::min_element(
        line.curves[0].begin(), line.curves[0].end(),
        [&](const Point& a, const Point& b) { return distance(a) < distance(b); });
    if (place.empty()) place = coordinate(figure.x, nearest.x) + ": ";
    values.push_back(line.name + " " + formatWithin(nearest.y, figure.y.range, 3));
  }
  return place + join(values, ", ");
}

/// The point that is nearest on the page, if one is near; otherwise the position itself.
std::string readPoints(const Figure& figure, Point position) {
  Point nearest = position;
  double least = 0.03;
  for (const ScatterLayer& scatter : figure.scatters) {
    for (const Point& point :
         std::span(scatter.points).first(std::min(scatter.points.size(), scatter.mostDrawn))) {
      const double apart =
          std::hypot(figure.x.fractionOf(point.x) - figure.x.fractionOf(position.x),
                     figure.y.fractionOf(point.y) - figure.y.fractionOf(position.y));
      if (!(apart < least)) continue;
      least = apart;
      nearest = point;
    }
  }
  return coordinate(figure.x, nearest.x) + ", " + coordinate(figure.y, nearest.y);
}

}  // namespace

double Axis::fractionOf(double value) const {
  if (!logarithmic) return range.fractionOf(value);
  return std::log(std::max(value, 1e-300) / range.low) / std::log(range.high / range.low);
}

double Axis::at(double fraction) const {
  return logarithmic ? range.low * std::pow(range.high / range.low, fraction) : range.at(fraction);
}

bool HeatLayer::operator==(const HeatLayer& other) const {
  const auto rest = [](const HeatLayer& h) {
    return std::tie(h.extent, h.columns, h.palette, h.scale, h.quantity, h.classes, h.classNames,
                    h.sharp, h.logarithmic, h.inset, h.suffix);
  };
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return rest(*this) == rest(other) &&
         std::equal(values.begin(), values.end(), other.values.begin(), other.values.end(), same);
}

void inset(Figure& figure, const Figure& small, const Box& place, double markerScale) {
  const auto moveIn = [&](Polyline& points) {
    for (Point& point : points) {
      point = {place.x.at(std::clamp(small.x.range.fractionOf(point.x), 0.0, 1.0)),
               place.y.at(std::clamp(small.y.range.fractionOf(point.y), 0.0, 1.0))};
    }
  };
  for (const HeatLayer& heat : small.heat) {
    figure.heat.push_back(heat);
    figure.heat.back().extent = place;
    figure.heat.back().inset = true;
  }
  for (ScatterLayer scatter : markerScale > 0 ? small.scatters : std::vector<ScatterLayer>()) {
    moveIn(scatter.points);
    scatter.size *= markerScale;
    figure.scatters.push_back(std::move(scatter));
  }
  // One hairline layer per colour, as hundreds of layers would be slow to draw.
  for (const LineLayer& line : small.lines) {
    auto layer = std::find_if(
        figure.lines.begin(), figure.lines.end(),
        [&](const LineLayer& other) { return other.width == 1 && other.ink == line.ink; });
    if (layer == figure.lines.end())
      layer = figure.lines.insert(figure.lines.begin(), {{}, line.ink, 1});
    for (const Polyline& curve : line.curves) moveIn(layer->curves.emplace_back(curve));
  }
}

std::vector<Figure> rowOf(std::initializer_list<std::optional<Figure>> figures) {
  std::vector<Figure> row;
  for (const std::optional<Figure>& figure : figures) {
    if (figure) row.push_back(*figure);
  }
  return row;
}

void frameLines(Figure& figure) {
  const auto include = [&](const Polyline& points) {
    for (const Point& point : points) {
      figure.x.range.include(point.x);
      figure.y.range.include(point.y);
    }
  };
  for (const LineLayer& line : figure.lines)
    std::for_each(line.curves.begin(), line.curves.end(), include);
  for (const ScatterLayer& scatter : figure.scatters) include(scatter.points);
  for (const BandLayer& band : figure.bands) {
    include(band.lower);
    include(band.upper);
  }
  for (Axis* axis : {&figure.x, &figure.y}) {
    Interval& range = axis->range;
    if (range.empty()) range = {1, 1};
    axis->logarithmic &= range.low > 0;
    const double factor = std::max(std::pow(range.high / range.low, 0.06), 1.05);
    range =
        axis->logarithmic ? Interval{range.low / factor, range.high * factor} : range.padded(0.06);
  }
}

std::string readOut(const Figure& figure, Point position) {
  const auto inside = [&](const Box& box) {
    return box.x.contains(position.x) && box.y.contains(position.y);
  };
  if (!inside({figure.x.range, figure.y.range})) return {};
  for (const Region& region : figure.regions) {
    if (inside(region.extent)) return region.description;
  }
  for (const Bar& bar : figure.bars) {
    if (inside(bar.extent)) return bar.description;
  }
  for (const HeatLayer& heat : figure.heat) {
    if (inside(heat.extent)) return readHeat(figure, heat, position);
  }
  const std::string lines = readLines(figure, position.x);
  return lines.empty() && !figure.x.label.empty() ? readPoints(figure, position) : lines;
}

}  // namespace bochner
