#pragma once

#include <optional>

#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// A bar for each method, divided into its stages. It is absent until all are trained.
std::optional<Figure> timeFigure(const Fits& fits);

}  // namespace bochner
