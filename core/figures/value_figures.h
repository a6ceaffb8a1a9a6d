#pragma once

#include "core/experiments/value_comparison.h"
#include "core/figures/figure.h"

namespace bochner {

/// The fits side by side: a column for each value, and a row for each method or for each value of a
/// second setting. The cell that has the `present` settings, if they are given, is framed.
Figure valueGallery(const ValueComparison& found, const Settings* present);

/// Training and validation error against the first setting. It is absent until a cell is validated.
std::optional<Figure> valueErrorFigure(const ValueComparison& found, const Settings* present);

}  // namespace bochner
