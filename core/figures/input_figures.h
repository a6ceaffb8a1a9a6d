#pragma once

#include "core/analyses/data_survey.h"
#include "core/explain/input_explanation.h"
#include "core/explain/row_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

/// A bar chart of the most important columns, in the order of found.leadingImportances(). With
/// `marksColumn`, the column whose effect is shown is highlighted.
Figure importanceFigure(const InputExplanation& found, bool marksColumn);

/// Plots the effect of the shown column: as curves for numbers, and as bars for categories.
Figure effectFigure(const InputExplanation& found);

/// A heat map for each fit that has the effect of two columns, on one scale.
std::vector<Figure> pairEffectFigures(const InputExplanation& found);

/// A bar chart of what each column adds to one row's prediction. `found` must explain a row of
/// `survey`, as predicted by `survey.predictor`.
Figure contributionFigure(const RowExplanation& found, const DataSurvey& survey);

}  // namespace bochner
