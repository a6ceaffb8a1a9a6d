#pragma once

#include "core/experiments/reproduction.h"
#include "core/figures/figure.h"

namespace bochner {

/// Table 1 in words: a heading, then two lines for each set, this program's and the paper's.
std::vector<std::vector<std::string>> reproducedTable(const Reproduction& reproduction);

/// Per set: how its data differs from the paper's, or where to get it; then each entry's settings.
struct Remarks {
  std::string onData;
  std::vector<std::string> onEntries{};
};
Remarks remarksOn(const ReproducedSet& row);

/// Figure 3's three plots, as far as they are done.
std::vector<Figure> reproducedFigure(const Reproduction& reproduction);

}  // namespace bochner
