#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"
#include "core/settings/method.h"

/// A plot as plain data. All its text is plain text, and its colours are roles for a theme to fill.
namespace bochner {

struct Ink {
  enum class Role {
    Text,
    Muted,
    Paper,
    Accent,
    Method,  ///< `index` is its position.
    Class,   ///< `index` is its position, which also picks a marker shape.
    Value,   ///< `index` is a step along the sequential palette, below kValueSteps.
  };
  static constexpr int kValueSteps = 24;

  Role role = Role::Text;
  int index = 0;
  double opacity = 1;

  Ink faded(double share) const { return {role, index, opacity * share}; }
  bool operator==(const Ink&) const = default;
};

enum class Dash { Solid, Dashed, Dotted };

struct LineLayer {
  std::vector<Polyline> curves;
  Ink ink{};
  double width = 2;
  Dash dash = Dash::Solid;
  std::string name{};  ///< Set if it is one function of x, whose values can be read out.

  bool operator==(const LineLayer&) const = default;
};

/// The area between two curves over the same x.
struct BandLayer {
  Polyline lower;
  Polyline upper;
  Ink ink{};

  bool operator==(const BandLayer&) const = default;
};

enum class Marker {
  Filled,
  Rimmed,  ///< In the text colour, to stand out from other points.
  Ring,
};

struct ScatterLayer {
  std::vector<Point> points{};
  Ink ink{};
  double size = 6;
  Marker marker = Marker::Filled;
  /// Only so many of the first points are drawn, but the numbers of all are exported.
  std::size_t mostDrawn = SIZE_MAX;

  bool operator==(const ScatterLayer&) const = default;
};

struct Bar {
  Box extent;
  Ink ink{};
  std::string description{};
  std::optional<double> value{};  ///< What it stands for, if that is not its length.

  bool operator==(const Bar&) const = default;
};

struct Label {
  enum class Anchor { Centre, Left, Right };

  Point position;
  std::string text;
  Ink ink{};
  Anchor anchor = Anchor::Centre;
  bool optional = false;  ///< It is left out if it would cover an earlier one.

  bool operator==(const Label&) const = default;
};

/// Draws nothing, but is read out under the pointer.
struct Region {
  Box extent;
  std::string description;

  bool operator==(const Region&) const = default;
};

/// Values on cells that tile `extent`, row by row from the bottom left.
struct HeatLayer {
  enum class Palette {
    Classes,     ///< From paper towards the colour of the cell's class.
    Sequential,  ///< With a colour bar.
    Diverging,   ///< With a colour bar.
    Ranking,  ///< With a colour bar; bright for low. For cells that have nothing drawn over them.
    Tint,     ///< From paper towards the accent.
    Grey,     ///< From black to white, as a picture.
  };

  Box extent;
  Index columns = 0;
  std::vector<double> values{};
  Palette palette = Palette::Sequential;
  Interval scale{0, 1};
  std::string quantity{};
  std::vector<int> classes{};
  std::vector<std::string> classNames{};
  bool sharp = false;  ///< Cells are not blended, and one whose value is NaN is left blank.
  bool logarithmic = false;
  bool inset = false;    ///< It is one of many, and needs no colour bar of its own.
  std::string suffix{};  ///< After the numbers on the colour bar.

  Index rows() const { return std::ssize(values) / columns; }
  bool hasColourBar() const {
    return !inset && palette != Palette::Classes && palette < Palette::Tint;
  }
  bool operator==(const HeatLayer&) const;
};

struct Tick {
  double position = 0;
  std::string text;

  bool operator==(const Tick&) const = default;
};

struct Axis {
  std::string label{};
  Interval range{0, 1};
  bool logarithmic = false;
  bool grid = false;
  std::vector<Tick> ticks{};  ///< Empty: numbers, or dates.
  bool dates = false;
  bool sharedUnits = false;  ///< If both axes have this, a unit is as long on one as on the other.

  /// Between a value and its share of the way along the axis, on the page.
  double fractionOf(double value) const;
  double at(double fraction) const;
  bool operator==(const Axis&) const = default;
};

struct LegendEntry {
  enum class Symbol { Line, Marker, OutlinedMarker, Ring, Frame, Swatch };

  std::string name;
  Ink ink{};
  Symbol symbol = Symbol::Line;
  Dash dash = Dash::Solid;

  bool operator==(const LegendEntry&) const = default;
};

/// Layers are drawn in the order of these members.
struct Figure {
  std::string title{};
  Ink titleInk{};
  std::string subtitle{};
  std::vector<LegendEntry> legend{};
  std::vector<std::string> caveats{};  ///< Printed under the plot: a sample, a slice, a warning.
  Axis x{};
  Axis y{};

  std::vector<HeatLayer> heat{};
  std::vector<BandLayer> bands{};
  std::vector<Bar> bars{};
  std::vector<ScatterLayer> scatters{};
  std::vector<LineLayer> lines{};
  std::vector<Label> labels{};
  std::vector<Region> regions{};

  bool operator==(const Figure&) const = default;
};

/// Plots side by side, row under row.
using Sheet = std::vector<std::vector<Figure>>;

/// A row of those of the figures that are there.
std::vector<Figure> rowOf(std::initializer_list<std::optional<Figure>> figures);

/// A sheet, ready to be taken away.
struct NamedSheet {
  std::string name;  ///< Without spaces, for a file's name.
  Sheet sheet;
  std::string caption{};
  std::string heading{};  ///< Over all the plots.
};

/// Widens the axes to hold the lines, bands and points, with a margin. A log axis that would have
/// to show 0 becomes linear.
void frameLines(Figure& figure);

/// Draws the heat maps, lines and, unless `markerScale` is 0, the points of `small` in part of
/// `figure`.
void inset(Figure& figure, const Figure& small, const Box& place, double markerScale);

/// What the figure shows at a position; empty if nothing.
std::string readOut(const Figure& figure, Point position);

}  // namespace bochner
