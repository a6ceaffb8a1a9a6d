#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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

/// An input, a projection, the target, or a column whose categories lie at 0, 1, 2, ….
struct SceneAxis : Input {
  std::vector<std::string> categories{};
  bool sharedUnits = false;  ///< With the other axis.
};

/// What all decision maps of a data set share: their axes, in the data's own units, and the points.
/// With one input, the vertical axis is the target.
struct Scene {
  SceneAxis across{};
  SceneAxis up{};
  bool oneInput = false;
  Plane plane{};       ///< Without its lattice.
  Matrix projector{};  ///< A row x is drawn at (x − origin)·projector.
  Box home{};
  Interval targets{};
  std::vector<ScenePoint> trainPoints{};
  std::vector<ScenePoint> testPoints{};
  std::vector<std::string> caveats{};  ///< That it is a slice, or shows a sample of the points.
  Slice slice{};                       ///< The one that is shown, which is never automatic.
  /// For a series along its one input: where the training rows end, and where the test rows do.
  std::optional<Interval> heldOut{};
  bool picture = false;  ///< Whether the target is the brightness at each place.

  /// The plane with a lattice that spans `window`.
  Plane lattice(const Box& window, Index side) const;
  /// With one input a lattice is a line, and has this many times the nodes of a side.
  Index nodesPerSide() const { return heldOut ? 12 : oneInput ? 3 : 1; }

  /// The scaled inputs at a position, as one row.
  Matrix inputsAt(Point position) const;
};

/// Where the data lacks that slice, it is seen along its first principal components.
std::shared_ptr<const Scene> sceneOf(const Setup& setup, Slice slice, Stages& stages,
                                     const Execution& execution);

/// Where that row lies in the scene, whether or not it is among the points that are drawn.
Point positionOf(RowPlace row, const Scene& scene, const PreparedData& data);

}  // namespace bochner
