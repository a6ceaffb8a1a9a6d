#pragma once

#include <optional>

#include "core/analyses/overview.h"
#include "core/figures/figure.h"

namespace bochner {

/// Plots of the kernel error and the test error against D. Each is absent until it has a point.
std::optional<Figure> kernelErrorFigure(const Overview& overview);
std::optional<Figure> testErrorFigure(const Overview& overview);

}  // namespace bochner
