#pragma once

#include "core/analyses/data_survey.h"
#include "core/figures/figure.h"

namespace bochner {

/// A column's histogram, with its role, its missing cells and the doubts about it.
Figure columnFigure(const DataSurvey& survey, const ColumnProfile& profile);

/// The histograms of the target and of as many inputs as a page holds.
Sheet dataSheet(const DataSurvey& survey);

/// Rings a row on a figure that lies over the maps' scene.
void markRow(Figure& map, RowPlace row, const DecisionMaps& maps);

/// The row that is drawn nearest to a position on such a figure, if one is close to it.
std::optional<RowPlace> rowNear(Point position, const Figure& map, const Scene& scene,
                                bool testPoints);

}  // namespace bochner
