#pragma once

#include "core/views/plot.h"

namespace bochner {

/// Every plot, in the order in which they are offered.
std::span<const Plot> allPlots();

/// Null if there is no such plot.
const Plot* findPlot(std::string_view id);

/// The plot with this id or, if there is none, the plots of the page with it. Throws SettingsError,
/// giving the nearest names, if it is neither.
PlotList plotsNamed(std::string_view name);

/// The parts of the table, each of which is in a file of its own.
void addFitPlots(std::vector<Plot>& plots);
void addTrainingPlots(std::vector<Plot>& plots);
void addKernelPlots(std::vector<Plot>& plots);
void addComparePlots(std::vector<Plot>& plots);
void addDataPlots(std::vector<Plot>& plots);

}  // namespace bochner
