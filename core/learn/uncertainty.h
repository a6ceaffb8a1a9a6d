#pragma once

#include <functional>

#include "core/features/family.h"

namespace bochner {

/// Ridge read as a Gaussian process: the standard deviation of a new observation at each of
/// `points`. `targets` are centred, and s² = yᵀ(K + λI)⁻¹y/n.

/// The factorisation is kept, so further points are cheap. It refers to the rows, which must
/// outlive it.
using Deviations = std::function<Vector(const Matrix& points, const Execution& execution)>;

/// s·√(k(x, x) − kᵀ(K + λI)⁻¹k + λ).
Deviations exactDeviations(const Kernel& kernel, const ConstMatrixRef& rows, const Vector& targets,
                           double lambda, const Execution& execution);

/// s·√(λ·zᵀ(ZᵀZ + λI)⁻¹z + λ), where binning's z also has the cells that no row occupies.
/// Its results are empty if Z has over kMostUncertaintySide of both rows and columns.
Deviations featureDeviations(const DrawnFeatures& drawn, const ConstMatrixRef& rows,
                             const Vector& targets, double lambda, const Execution& execution);

constexpr Index kMostUncertaintySide = 10'000;

}  // namespace bochner
