#pragma once

#include "core/figures/sweep_table.h"

/// The Compare tab's plots of a sweep.
namespace bochner {

/// A sweep of one setting gives one figure of curves. A sweep of two gives a heat map for each
/// series, all on one colour scale, in which any cell whose settings equal `current` is marked.
std::vector<Figure> sweepFigures(const SweepTable& table, Measure measure,
                                 const Settings* current = nullptr);

/// The sweep as a grid of small decision maps, one for each cell.
std::vector<Figure> sweepMaps(const SweepTable& table);

/// The sweep's cell at a position on a figure from sweepFigures() or sweepMaps(), if there is one.
std::optional<Index> cellAt(const SweepTable& table, const Figure& figure, Point position);

/// The measure's name for display, such as "Validation error".
std::string nameOf(Measure measure, Task task);

}  // namespace bochner
