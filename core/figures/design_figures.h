#pragma once

#include "core/analyses/kernel_design.h"
#include "core/figures/figure.h"

namespace bochner {

/// A figure for each ridge fit, on the same scale.
std::vector<Figure> priorFigures(const KernelDesign& design);

/// The sheet of the design's part. The spectrum's has its editor first.
Sheet designSheet(const KernelDesign& design);

}  // namespace bochner
