#pragma once

#include <optional>

#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// On the test rows: a confusion matrix, or predicted against actual. It is absent until the method
/// is trained.
std::optional<Figure> predictionFigure(const Fits& fits, const Method& method);

/// The confusion matrix of one of the fits to classes, with rates beside its counts.
Figure confusionFigure(const Fits& fits, const MethodFit& result);

}  // namespace bochner
