#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analyses/calendar_axis.h"
#include "core/analyses/map_settings.h"
#include "core/base/execution.h"
#include "core/data/encoder.h"
#include "core/data/prepared_data.h"
#include "core/features/plane.h"
#include "core/training/setup.h"
#include "core/training/stages.h"

namespace bochner {

struct ScenePoint {
  Point position;
  double target = 0;

  bool labelled() const { return !std::isnan(target); }
};

/// An axis of a decision map: an input, a projection of the inputs, the target, or a categorical
/// column whose categories lie at 0, 1, 2, ….
struct SceneAxis : Input {
  std::vector<std::string> categories{};
  bool sharedUnits = false;  ///< Whether both axes are in the same units.
};

/// What all decision maps of a data set share: their axes, in the data's own units, and the points.
/// With one input, the vertical axis is the target.
struct Scene {
  SceneAxis across{};
  SceneAxis up{};
  bool oneInput = false;
  /// It is set if the only column is dates, whose calendar then moves with the one axis.
  std::shared_ptr<const CalendarAxis> calendar{};
  Plane plane{};  ///< The plane that is shown, with `u` and `v` empty; lattice() fills them in.
  Matrix projector{};  ///< A row x is drawn at (x − origin)·projector.
  Box home{};          ///< The default window, which frames the points.
  Interval targets{};
  std::vector<ScenePoint> trainPoints{};
  std::vector<ScenePoint> testPoints{};
  /// Notes for the caption, such as that the map is a slice, or shows only a sample of the points.
  std::vector<std::string> caveats{};
  Slice slice{};  ///< The slice that is shown. Its kind is never Automatic.
  /// For a time series with one input, the interval from the last training row to the last test
  /// row.
  std::optional<Interval> heldOut{};
  bool picture = false;  ///< Whether the target is the brightness at each place.

  /// The plane with a lattice that spans `window`.
  Plane lattice(const Box& window, Index side) const;
  /// How many times `side` the nodes along the horizontal axis are. With one input the lattice is
  /// only a line, and so can afford more.
  Index nodesPerSide() const { return heldOut ? 12 : oneInput ? 3 : 1; }

  /// The scaled inputs at a position, as one row.
  Matrix inputsAt(Point position) const;
};

/// The scene of the setup's data on the plane that `slice` asks for. If the data has no such plane,
/// that of its first two principal components is used.
std::shared_ptr<const Scene> sceneOf(const Setup& setup, Slice slice, Stages& stages,
                                     const Execution& execution);

/// Where that row lies in the scene, whether or not it is among the points that are drawn.
Point positionOf(RowPlace row, const Scene& scene, const PreparedData& data);

}  // namespace bochner
