#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/index.h"
#include "core/experiments/sweep_axis.h"
#include "core/settings/method.h"

/// A plot as plain data. All its text is plain text, and its colours are roles for a theme to fill.
namespace bochner {

/// A colour, named by its role so that each theme can choose the actual colour.
struct Ink {
  enum class Role {
    Text,
    Muted,
    Paper,
    Accent,
    Method,  ///< `index` is the method's Method::position.
    Class,   ///< `index` is the class's position, which also picks a marker shape.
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
  /// Set if the layer is one function of x, whose value readOut() then gives under this name.
  std::string name{};
  bool passing = false;  ///< Whether it is an aid on the screen, which exports leave out.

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
  Rimmed,  ///< Outlined in the text colour, to stand out from other points.
  Ring,
};

struct ScatterLayer {
  std::vector<Point> points{};
  Ink ink{};
  double size = 6;
  Marker marker = Marker::Filled;
  /// Only this many of the first points are drawn, but exported data has them all.
  std::size_t mostDrawn = SIZE_MAX;

  bool operator==(const ScatterLayer&) const = default;
};

struct Bar {
  Box extent;
  Ink ink{};
  std::string description{};
  /// The number that the bar stands for, if that is not its length.
  std::optional<double> value{};

  bool operator==(const Bar&) const = default;
};

struct Label {
  enum class Anchor { Centre, Left, Right };

  Point position;
  std::string text;
  Ink ink{};
  Anchor anchor = Anchor::Centre;
  bool optional = false;  ///< Whether to leave the label out if it would cover an earlier one.
  bool bold = false;

  bool operator==(const Label&) const = default;
};

/// An invisible area, whose description is shown while the pointer is over it.
struct Region {
  Box extent;
  std::string description;
  /// The settings that a click on it chooses, each as an axis of one value.
  std::vector<SweepAxis> chooses{};

  bool operator==(const Region&) const = default;
};

/// A heat map: values on cells that tile `extent`, row by row from the bottom left.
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
  /// Whether cells are drawn without blending. A cell whose value is NaN is then left blank.
  bool sharp = false;
  bool logarithmic = false;
  /// Whether it is one of many small maps, and so has no colour bar of its own.
  bool inset = false;
  std::string suffix{};  ///< Written after the numbers on the colour bar.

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
  std::vector<Tick> ticks{};  ///< If empty, ticks are chosen at round numbers or dates.
  bool dates = false;
  bool sharedUnits = false;  ///< If both axes have this, a unit is as long on one as on the other.
  bool hidden = false;       ///< Whether the axis has no line, ticks or label, and takes no room.

  /// fractionOf() turns a value into its share of the way along the axis as drawn, which may be
  /// logarithmic. at() is its inverse.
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

/// One plot. Its layers are drawn in the order of the members below.
struct Figure {
  std::string title{};
  Ink titleInk{};
  std::string
      subtitle{};  ///< One phrase, or two with " · " where a narrow plot may break the line.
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
  /// If set, the figure has a row to itself, which is this many times as high as an ordinary row.
  std::optional<double> ownRow{};

  bool operator==(const Figure&) const = default;
};

/// Plots side by side, row under row.
using Sheet = std::vector<std::vector<Figure>>;

/// A row of a Sheet, made of the figures that are present.
std::vector<Figure> rowOf(std::initializer_list<std::optional<Figure>> figures);

/// A sheet with the name and caption that it needs to be exported.
struct NamedSheet {
  std::string name;  ///< Without spaces, for a file's name.
  Sheet sheet;
  std::string caption{};
  std::string heading{};  ///< Printed above all the plots.
};

/// Widens the axes to hold the lines, bands and points, with a margin. A log axis that would have
/// to show 0 becomes linear.
void frameLines(Figure& figure);

/// The first of the figure's regions that holds a position, or null.
const Region* regionAt(const Figure& figure, Point position);

/// Text that describes what the figure shows at a position, for display under the pointer. It is
/// empty if there is nothing there.
std::string readOut(const Figure& figure, Point position);

/// What the figure shows, in a few sentences, for someone who cannot see it.
std::string summaryOf(const Figure& figure);

}  // namespace bochner
