#pragma once

#include <memory>
#include <vector>

#include "core/analyses/scene.h"
#include "core/training/fit.h"

namespace bochner {

/// A model's scores on the lattice of a decision map.
struct Surface {
  Box window;
  Index width = 0;
  Matrix scores;  ///< Row i + j·width is node (i, j).

  std::optional<Calibration> calibration{};
  /// The decision boundaries or, for a regression, contours at levels that the targets set. There
  /// are none if the data has only one input.
  std::vector<Polyline> curves{};
  double contourStep = 0;

  /// For classification, the class that wins at each node.
  std::vector<int> classes{};
  /// How clearly that class wins: half its score's lead over the next class (so scores of ±1 give
  /// 1) or, with a calibration, its probability.
  std::vector<double> strengths{};

  Index height() const { return scores.rows() / width; }
};

struct SurfaceKey {
  std::shared_ptr<const Fit> fit;
  std::shared_ptr<const Scene> scene;
  Box window;
  Index side = 0;

  bool operator==(const SurfaceKey&) const = default;
};

/// Finds the classes, strengths and boundary, or the contours, from the surface's scores.
void traceSurface(Surface& surface, const Scene& scene, Task task, const Execution& execution);

/// Fills in the surface's classes and strengths from its scores.
void findWinners(Surface& surface);

/// Makes the surface from `scores`, which are the fit's scores on the key's lattice.
Surface makeSurface(const SurfaceKey& key, Matrix scores, const Execution& execution);

}  // namespace bochner
