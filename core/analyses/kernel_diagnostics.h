#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/analyses/analysis.h"
#include "core/analyses/scene.h"
#include "core/features/family.h"

namespace bochner {

/// The request of each analysis that looks inside the feature maps: kernel_probe.h,
/// gram_matrices.h and error_bounds.h.
struct DiagnosticsRequest {
  Document document;
  Slice slice{};
};

/// A feature map that a diagnostic examines.
struct InspectedMap {
  const Method* method = nullptr;
  /// The map's D, which is less than was asked for if so many draws would be slow.
  Index draws = 0;
  bool shortened = false;  ///< Whether `draws` was reduced in that way.
};

/// The base of the results of kernel_probe.h, gram_matrices.h and error_bounds.h. Those analyses
/// need no target, and train nothing.
struct KernelDiagnostics : AnalysisResult {
  /// Prepares the data and its scene.
  KernelDiagnostics(const DiagnosticsRequest& request, Stages& stages, const Execution& execution);

  /// The settings' feature maps that are not refused, with at most `mostDraws` each.
  std::vector<InspectedMap> inspectedMaps(Index mostDraws) const;
  /// `wanted`, or the largest power of two below it that is quick to draw and apply.
  Index affordableDraws(const Method& method, Index wanted) const;
  /// Draws the method's feature map for use on `rows`. Binning's map gets only the cells that
  /// `rows` occupy, which are all that their inner products need.
  DrawnFeatures draw(const Method& method, Index draws, const Rows& rows,
                     const Execution& execution, std::uint32_t seedOffset = 0) const;
  /// Up to 128 training rows, sorted by class and then along the scene's horizontal axis.
  Matrix sortedSample() const;

  /// `execution` set up for these analyses: with the settings' threads, and reporting no progress.
  Execution working(const Execution& execution) const;

  std::shared_ptr<const Scene> scene;
};

}  // namespace bochner
