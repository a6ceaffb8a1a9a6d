#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/data/prepared_data.h"
#include "core/features/plane.h"
#include "core/analyses/map_settings.h"

namespace bochner {

struct ScenePoint {
  Point position;
  double target = 0;

  bool labelled() const { return !std::isnan(target); }
};

/// What all decision maps of a data set share: their axes, in the data's own units, and the points.
/// With one input, the vertical axis is the target.
struct Scene {
  Input across{};
  Input up{};
  bool oneInput = false;
  Plane plane{};  ///< Without its lattice.
  Box home{};
  Interval targets{};
  std::vector<ScenePoint> trainPoints{};
  std::vector<ScenePoint> testPoints{};
  std::vector<std::string> caveats{};  ///< That it is a slice, or shows a sample of the points.
  std::optional<InputPair> slice{};    ///< As it was asked for.

  /// The plane with a lattice that spans `window`.
  Plane lattice(const Box& window, Index side) const;
};

struct SceneKey {
  std::shared_ptr<const PreparedData> data;
  std::optional<InputPair> slice;
  std::optional<Box> home;  ///< Absent: around the points.

  bool operator==(const SceneKey&) const = default;
};

Scene makeScene(const SceneKey& key, const Execution& execution);

}  // namespace bochner
