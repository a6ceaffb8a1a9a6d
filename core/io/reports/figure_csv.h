#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// The numbers behind the plots, a row per point, cell or bar, for a spreadsheet.
std::string sheetAsCsv(const Sheet& sheet);

}  // namespace bochner
