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

/// A feature map that is looked into.
struct InspectedMap {
  const Method* method = nullptr;
  Index draws = 0;  ///< This is fewer than were asked for if so many would be slow.
  bool shortened = false;
};

/// What those analyses share. They need no target, and train nothing.
struct KernelDiagnostics : AnalysisResult {
  /// Prepares the data and its scene.
  KernelDiagnostics(const DiagnosticsRequest& request, Stages& stages, const Execution& execution);

  /// The settings' feature maps that are not refused, with at most `mostDraws` each.
  std::vector<InspectedMap> inspectedMaps(Index mostDraws) const;
  /// `wanted`, or the largest power of two below it that is quick to draw and apply.
  Index affordableDraws(const Method& method, Index wanted) const;
  /// Binning's map gets only the cells of `rows`, which are all that their inner products need.
  DrawnFeatures draw(const Method& method, Index draws, const Rows& rows,
                     const Execution& execution, std::uint32_t seedOffset = 0) const;
  /// Up to 128 training rows, sorted by class and then across the scene.
  Matrix sortedSample() const;

  /// The execution on which these analyses do their work.
  Execution working(const Execution& execution) const;

  std::shared_ptr<const Scene> scene;
};

}  // namespace bochner
