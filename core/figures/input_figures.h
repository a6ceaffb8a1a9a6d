#pragma once

#include "core/explain/input_explanation.h"
#include "core/explain/row_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

/// The most important columns, in the order of the leading importances. With `marksColumn`, the one
/// whose effect is shown is marked.
Figure importanceFigure(const InputExplanation& found, bool marksColumn);

/// Curves for a column of numbers, and bars for categories.
Figure effectFigure(const InputExplanation& found);

/// A heat map for each fit that has the effect of two columns, on one scale.
std::vector<Figure> pairEffectFigures(const InputExplanation& found);

/// `labels` name each input column with the row's value of it.
Figure contributionFigure(const RowExplanation& found, const std::vector<std::string>& labels,
                          Ink ink);

}  // namespace bochner
