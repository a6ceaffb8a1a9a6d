#pragma once

#include "core/experiments/reproduction.h"
#include "core/figures/figure.h"

namespace bochner {

/// Table 1 of Rahimi and Recht (2007) as text: the headings, and then two rows for each data set,
/// with this program's results and the paper's.
std::vector<std::vector<std::string>> reproducedTable(const Reproduction& reproduction);

/// Notes on one data set of the table. `onData` says how the data differs from the paper's, or
/// where to get it, and `onEntries` gives the settings of each entry.
struct Remarks {
  std::string onData;
  std::vector<std::string> onEntries{};
};
Remarks remarksOn(const ReproducedSet& row);

/// The three plots of the paper's Figure 3, or as many of them as have results yet.
std::vector<Figure> reproducedFigure(const Reproduction& reproduction);

}  // namespace bochner
