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

/// "Fourier goes from 0.7 to 0.02, and is least at features D = 1024".
std::string courseOf(const Figure& figure, const LineLayer& line) {
  const Polyline& curve = line.curves[0];
  const auto height = [&](const Point& point) { return formatWithin(point.y, figure.y.range, 2); };
  const auto [least, most] = std::ranges::minmax_element(curve, {}, &Point::y);
  if (least->y == most->y) return line.name + " stays at " + height(*least);
  std::string text =
      line.name + " goes from " + height(curve.front()) + " to " + height(curve.back());
  for (const auto& [word, extreme] : {std::pair("least", least), {"greatest", most}}) {
    if (extreme->y != curve.front().y && extreme->y != curve.back().y)
      text += std::string(", and is ") + word + ", " + height(*extreme) + ", at " +
              coordinate(figure.x, extreme->x);
  }
  return text;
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

const Region* regionAt(const Figure& figure, Point position) {
  const auto found = std::ranges::find_if(figure.regions, [&](const Region& region) {
    return region.extent.x.contains(position.x) && region.extent.y.contains(position.y);
  });
  return found != figure.regions.end() ? &*found : nullptr;
}

std::string readOut(const Figure& figure, Point position) {
  const auto inside = [&](const Box& box) {
    return box.x.contains(position.x) && box.y.contains(position.y);
  };
  if (!inside({figure.x.range, figure.y.range})) return {};
  if (const Region* region = regionAt(figure, position)) return region->description;
  if (figure.x.hidden) return {};
  for (const Bar& bar : figure.bars) {
    if (inside(bar.extent)) return bar.description;
  }
  for (const HeatLayer& heat : figure.heat) {
    if (inside(heat.extent)) return readHeat(figure, heat, position);
  }
  const std::string lines = readLines(figure, position.x);
  return lines.empty() && !figure.x.label.empty() ? readPoints(figure, position) : lines;
}

std::string summaryOf(const Figure& figure) {
  constexpr std::size_t kMostFindings = 6;
  std::vector<std::string> findings;
  for (const LineLayer& line : figure.lines) {
    if (!line.name.empty() && !line.curves.at(0).empty())
      findings.push_back(courseOf(figure, line));
  }
  for (const Bar& bar : findings.empty() ? figure.bars : std::vector<Bar>()) {
    if (!bar.description.empty()) findings.push_back(bar.description);
  }
  for (const Label& label : figure.x.hidden ? figure.labels : std::vector<Label>()) {
    const Region* region = label.bold ? regionAt(figure, label.position) : nullptr;
    if (region != nullptr) findings.push_back("the best is " + region->description);
  }
  if (findings.size() > kMostFindings) findings.resize(kMostFindings);
  std::vector<std::string> parts{figure.subtitle};
  if (!figure.x.hidden && !figure.x.label.empty() && !figure.y.label.empty())
    parts.push_back("it shows " + figure.y.label + " against " + figure.x.label);
  parts.insert(parts.end(), findings.begin(), findings.end());
  parts.insert(parts.end(), figure.caveats.begin(), figure.caveats.end());
  return asSentences(parts);
}

}  // namespace bochner
