#pragma once

#include "core/features/family.h"

namespace bochner {

/// Ridge read as a Gaussian process: the standard deviation of a new observation at each of
/// `points`. `targets` are centred, and s² = yᵀ(K + λI)⁻¹y/n.

/// s·√(k(x, x) − kᵀ(K + λI)⁻¹k + λ).
Vector exactDeviations(const Kernel& kernel, const ConstMatrixRef& rows, const Vector& targets,
                       double lambda, const Matrix& points, const Execution& execution);

/// s·√(λ·zᵀ(ZᵀZ + λI)⁻¹z + λ), where binning's z also has the cells that no row occupies.
/// Empty if Z has over kMostUncertaintySide of both rows and columns.
Vector featureDeviations(const DrawnFeatures& drawn, const ConstMatrixRef& rows,
                         const Vector& targets, double lambda, const Matrix& points,
                         const Execution& execution);

constexpr Index kMostUncertaintySide = 10'000;

}  // namespace bochner
