#pragma once

#include <functional>

#include "core/features/family.h"

namespace bochner {

/// Ridge read as a Gaussian process: what it takes, beside the model's map, to give the standard
/// deviation of a new observation. It has one of two forms or, if it would be too large, neither.
struct Posterior {
  double lambda = 0;

  /// The dual form is the training rows and their centred targets y. With s² = yᵀ(K + λI)⁻¹y/n, the
  /// deviation is s·√(k(x, x) − kᵀ(K + λI)⁻¹k + λ).
  OwnedRows rows{};
  Vector targets{};

  /// The primal form is B, where BBᵀ = (ZᵀZ + λI)⁻¹, and the noise's variance s²λ. The deviation is
  /// √(s²λ·(‖Bᵀz‖² + 1)), where binning's z also has the cells that no row occupies.
  Matrix whitening{};
  double noise = 0;

  bool isDual() const { return rows.rows() > 0; }
  bool isTooLarge() const { return !isDual() && whitening.size() == 0; }
};

/// Features have no posterior if Z has more than this of both rows and columns.
constexpr Index kMostUncertaintySide = 10'000;

/// For ridge on a drawn map. That of the exact kernel is simply the dual form.
Posterior featurePosterior(const DrawnFeatures& drawn, const Rows& rows, const Vector& targets,
                           double lambda, const Execution& execution);

/// The deviation at each of `points`; none if the posterior is too large.
using Deviations = std::function<Vector(const Rows& points, const Execution& execution)>;

/// Any factorisation is kept, so further points are cheap.
Deviations deviationsOf(const std::shared_ptr<const Posterior>& posterior,
                        const std::shared_ptr<const FeatureMap>& map, const Execution& execution);

}  // namespace bochner
