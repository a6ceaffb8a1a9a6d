#pragma once

#include "core/analyses/margins.h"
#include "core/figures/figure.h"

namespace bochner {

/// For each method, the three losses against the margin, with the training rows on its own.
std::vector<Figure> lossFigures(const TrainingMargins& found);

}  // namespace bochner
