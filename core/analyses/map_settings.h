#pragma once

#include <optional>

#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// The two inputs along a decision map's horizontal and vertical axes.
struct InputPair {
  Index across = 0;
  Index up = 1;
  /// Whether a one-hot input stands for its whole column, so that the axis runs through all the
  /// categories. It is false for saved pins whose maps ran along that one input only.
  bool byColumns = true;

  bool operator==(const InputPair&) const = default;
};

/// Which plane the decision maps show when there are more than two inputs: that of the first two
/// principal components, that which best separates the classes, or that of two chosen inputs.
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
  /// The region that is shown. If absent, it is framed around the data points.
  std::optional<Box> window{};
  Index side = 160;  ///< The number of lattice nodes along each side.

  bool uncertainty = false;  ///< Whether ridge regressions get predictive deviations too.
  bool samples = false;  ///< Whether ridge regressions get sample functions from their posteriors.
  /// Whether the forecast of a series gets deviations even without `uncertainty`.
  bool forecastBand = true;
  /// If set, a map that keeps its proportions is framed this many times as wide as it is high.
  std::optional<double> shape{};

  bool operator==(const MapSettings&) const = default;
};

}  // namespace bochner
