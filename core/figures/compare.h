#pragma once

#include "core/figures/sweep_table.h"

namespace bochner {

/// A sweep of one setting gives one figure of curves. A sweep of two gives a heat map for each
/// series, all on one colour scale, in which any cell whose settings equal `current` is marked.
std::vector<Figure> sweepFigures(const SweepTable& table, Measure measure,
                                 const Settings* current = nullptr);

/// The sweep as small decision maps. Of many values, it shows five that are evenly spread. One
/// setting gives one figure, with a row for each series; two give a figure for each series.
std::vector<Figure> sweepMaps(const SweepTable& table);

/// The measure's name for display, such as "Validation error".
std::string nameOf(Measure measure, Task task);

}  // namespace bochner
