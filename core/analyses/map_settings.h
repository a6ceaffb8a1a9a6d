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

/// The plane through more than two inputs that maps show.
struct Slice {
  enum class Kind { Automatic, Components, Classes, Inputs };

  Slice() = default;
  Slice(Kind plane) : kind(plane) {}
  Slice(InputPair pair) : kind(Kind::Inputs), inputs(pair) {}

  Kind kind = Kind::Automatic;
  InputPair inputs{};

  bool operator==(const Slice&) const = default;
};

/// Which part of the input space the decision maps show.
struct MapSettings {
  Slice slice{};
  std::optional<Box> window{};  ///< Absent: around the points.
  Index side = 160;             ///< Of the lattice.

  bool uncertainty = false;  ///< Whether ridge regressions get predictive deviations too.
  bool samples = false;      ///< And whether they get functions from their posteriors.
  bool forecastBand = true;  ///< Whether a forecast has its deviations unasked.

  bool operator==(const MapSettings&) const = default;
};

}  // namespace bochner
