#pragma once

namespace bochner {

/// What the decision maps draw, beside each method's own fit.
struct MapStyle {
  bool exactBoundary = true;
  bool difference = false;  ///< Score less exact's, in place of the score.
  bool testPoints = false;

  bool operator==(const MapStyle&) const = default;
};

}  // namespace bochner
