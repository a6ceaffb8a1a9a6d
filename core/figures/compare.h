#pragma once

#include "core/figures/sweep_table.h"

/// The Compare tab's plots of a sweep.
namespace bochner {

/// For one setting, one figure of curves. For two, a heat map per series, on one colour scale.
/// The cell that equals `current`, if one does, is marked.
std::vector<Figure> sweepFigures(const SweepTable& table, Measure measure,
                                 const Settings* current = nullptr);

/// The same grid as decision maps.
std::vector<Figure> sweepMaps(const SweepTable& table);

/// The cell at a position on one of those figures.
std::optional<Index> cellAt(const SweepTable& table, const Figure& figure, Point position);

/// "Validation error".
std::string nameOf(Measure measure, Task task);

}  // namespace bochner
