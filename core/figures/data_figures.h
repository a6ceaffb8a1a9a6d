#pragma once

#include "core/analyses/data_survey.h"
#include "core/figures/figure.h"

namespace bochner {

/// A column's histogram, with its role, its missing cells and the doubts about it.
Figure columnFigure(const DataSurvey& survey, const ColumnProfile& profile);

/// The histograms of the target and of as many inputs as a page holds.
std::vector<Figure> columnFigures(const DataSurvey& survey);

/// Draws a ring around a row's point, on a figure that has the axes of `maps.scene`.
void markRow(Figure& map, RowPlace row, const DecisionMaps& maps);

/// The row that is drawn nearest to `position` on a figure of the scene, if one is close to it.
/// Test rows count only if `testPoints` is true.
std::optional<RowPlace> rowNear(Point position, const Figure& map, const Scene& scene,
                                bool testPoints);

}  // namespace bochner
