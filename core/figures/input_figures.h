#pragma once

#include "core/analyses/data_survey.h"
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

/// The row is one of the survey's, and its explanation is of the survey's predictor.
Figure contributionFigure(const RowExplanation& found, const DataSurvey& survey);

}  // namespace bochner
