#pragma once

#include "core/analyses/error_curves.h"
#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// Plots of the kernel error and the test error along a setting, with the `present` fits marked on
/// them. Each is absent until it has a point, and if the two are of different data.
std::optional<Figure> kernelErrorFigure(const ErrorCurves& found, const Fits& present);
std::optional<Figure> testErrorFigure(const ErrorCurves& found, const Fits& present);

}  // namespace bochner
