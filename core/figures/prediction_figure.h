#pragma once

#include <optional>

#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// Plots a method's predictions of the test rows: a confusion matrix or, for a regression,
/// predicted against actual values. It is absent until the method is trained.
std::optional<Figure> predictionFigure(const Fits& fits, const Method& method);

/// The confusion matrix of a classifier among `fits`, with rates beside its counts.
Figure confusionFigure(const Fits& fits, const MethodFit& result);

}  // namespace bochner
