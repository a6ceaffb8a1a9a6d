#pragma once

#include "core/explain/error_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

/// For a regression, its residuals against the prediction, and against the column. For classes, the
/// confusion matrix, and the error along the column.
std::vector<Figure> residualFigures(const ErrorExplanation& found);

}  // namespace bochner
