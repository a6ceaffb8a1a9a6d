#include "core/io/reports/figure_csv.h"

#include <cmath>

#include "core/figures/ticks.h"
#include "core/io/files/csv_text.h"

namespace bochner {
namespace {

class FigureWriter {
 public:
  FigureWriter(const Figure& figure, std::string& text) : figure_(figure), text_(text) {}

  void write() {
    for (const LineLayer& line : figure_.lines) {
      for (const Polyline& curve : line.curves) addPoints("line", nameOf(line), curve);
    }
    for (const BandLayer& band : figure_.bands) {
      addPoints("band low", nameOf(band.ink), band.lower);
      addPoints("band high", nameOf(band.ink), band.upper);
    }
    for (const ScatterLayer& scatter : figure_.scatters)
      addPoints(scatter.marker == Marker::Filled ? "point"
                : scatter.marker == Marker::Ring ? "ring"
                                                 : "rimmed point",
                nameOf(scatter.ink), scatter.points);
    for (const Bar& bar : figure_.bars) {
      ++part_;
      const bool upright = figure_.y.ticks.empty();
      addRow("bar", bar.description, {bar.extent.x.at(0.5), bar.extent.y.at(0.5)},
             formatExact(bar.value.value_or((upright ? bar.extent.y : bar.extent.x).length())));
    }
    for (const HeatLayer& heat : figure_.heat) addCells(heat);
    ++part_;
    for (const Label& label : figure_.labels)
      addRow("label", {}, label.position, csvField(label.text));
  }

 private:
  std::string nameOf(Ink ink) const {
    for (const LegendEntry& entry : figure_.legend) {
      if (entry.ink.faded(0) == ink.faded(0) && entry.dash == Dash::Solid) return entry.name;
    }
    return {};
  }

  std::string nameOf(const LineLayer& line) const {
    std::string owner = nameOf(line.ink);
    if (!line.name.empty())
      return line.dash == Dash::Dotted && !owner.empty() ? owner + " " + line.name : line.name;
    for (const LegendEntry& entry : figure_.legend) {
      if (entry.ink == line.ink && entry.dash == line.dash) return entry.name;
    }
    return owner;
  }

  static std::string coordinate(const Axis& axis, double value) {
    for (const Tick& tick : axis.ticks) {
      if (std::abs(tick.position - value) < 1e-9) return csvField(tick.text);
    }
    return formatExact(value);
  }

  void addRow(const char* kind, const std::string& series, Point point,
              const std::string& value = {}) {
    text_ += join({csvField(figure_.title), kind, csvField(series), std::to_string(part_),
                   csvField(figure_.x.label), coordinate(figure_.x, point.x),
                   csvField(figure_.y.label), coordinate(figure_.y, point.y), value},
                  ",") +
             '\n';
  }

  void addPoints(const char* kind, const std::string& series, const Polyline& points) {
    ++part_;
    for (const Point& point : points) addRow(kind, series, point);
  }

  void addCells(const HeatLayer& heat) {
    constexpr int kDigits = 7;
    const auto middle = [](Interval range, Index i, Index count) {
      return range.at((static_cast<double>(i) + 0.5) / static_cast<double>(count));
    };
    ++part_;
    for (Index cell = 0; cell < std::ssize(heat.values); ++cell) {
      const double value = heat.values[cell];
      addRow("cell",
             heat.quantity +
                 (heat.classes.empty() ? "" : " of " + heat.classNames[heat.classes[cell]]),
             {middle(heat.extent.x, cell % heat.columns, heat.columns),
              middle(heat.extent.y, cell / heat.columns, heat.rows())},
             std::isnan(value) ? "" : formatWithin(value, heat.scale, kDigits));
    }
  }

  const Figure& figure_;
  std::string& text_;
  int part_ = 0;
};

}  // namespace

std::string sheetAsCsv(const Sheet& sheet) {
  std::string text = "plot,kind,series,part,x_axis,x,y_axis,y,value\n";
  for (const std::vector<Figure>& row : sheet) {
    for (const Figure& figure : row) FigureWriter(figure, text).write();
  }
  return text;
}

}  // namespace bochner
