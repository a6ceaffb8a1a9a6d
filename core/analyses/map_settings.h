#pragma once

#include <optional>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

struct InputPair {
  Index across = 0;
  Index up = 1;
  /// Whether an input that is one category stands for its whole column. It is false for pins whose
  /// maps were saved along the one input.
  bool byColumns = true;

  bool operator==(const InputPair&) const = default;
};

/// Which part of the input space the decision maps show.
struct MapSettings {
  /// With more than two inputs, the two to slice along. Absent: the first principal components.
  std::optional<InputPair> slice{};
  std::optional<Box> window{};  ///< Absent: around the points.
  Index side = 160;             ///< Of the lattice.

  bool uncertainty = false;  ///< Whether ridge regressions get predictive deviations too.

  bool operator==(const MapSettings&) const = default;
};

}  // namespace bochner
