#pragma once

namespace bochner {

/// What the decision maps draw, beside each method's own fit.
struct MapStyle {
  bool exactBoundary = true;  ///< Whether to draw the exact kernel's boundary too.
  /// Whether to show the score minus the exact kernel's, in place of the score itself.
  bool difference = false;
  bool testPoints = false;

  bool operator==(const MapStyle&) const = default;
};

}  // namespace bochner
