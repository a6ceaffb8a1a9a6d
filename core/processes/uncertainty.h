#pragma once

#include <functional>

#include "core/features/family.h"
#include "core/model/spread_curve.h"

namespace bochner {

/// Ridge read as a Gaussian process: what is needed, besides the model's map, to give the standard
/// deviation of a new observation. It holds either the dual form or the primal form, or neither if
/// both would be too large.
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

  /// A factor on the deviations, by prediction. It is set if held-out rows contradicted them.
  std::optional<SpreadCurve> correction{};

  bool isDual() const { return rows.rows() > 0; }
  bool isTooLarge() const { return !isDual() && whitening.size() == 0; }
};

/// A feature map gets no posterior if Z has more than this many rows and also this many columns.
constexpr Index kMostUncertaintySide = 10'000;

/// The posterior of ridge on a drawn feature map, whose training rows are `rows` and whose centred
/// targets are `targets`. The exact kernel needs no such function, as its posterior is simply the
/// dual form.
Posterior featurePosterior(const DrawnFeatures& drawn, const Rows& rows, const Vector& targets,
                           double lambda, const Execution& execution);

/// A function that gives the standard deviation of a new observation at each of `points`. Its
/// result is empty if the posterior was too large.
using Deviations = std::function<Vector(const Rows& points, const Execution& execution)>;

/// Makes the Deviations function of a posterior. Any factorisation is done once, here, so calls of
/// the function are cheap.
Deviations deviationsOf(const std::shared_ptr<const Posterior>& posterior,
                        const std::shared_ptr<const FeatureMap>& map, const Execution& execution);

}  // namespace bochner
