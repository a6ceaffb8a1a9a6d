#pragma once

#include <optional>

#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// On the test rows: a confusion matrix, or predicted against actual. It is absent until the method
/// is trained.
std::optional<Figure> predictionFigure(const Fits& fits, const Method& method);

}  // namespace bochner
