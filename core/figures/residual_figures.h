#pragma once

#include "core/explain/error_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

/// The plots of where a fit errs. A regression gets its residuals against the prediction, and
/// against `found.column`. A classifier gets its confusion matrix, and its error along that column.
std::vector<Figure> residualFigures(const ErrorExplanation& found);

}  // namespace bochner
