#pragma once

#include "core/analyses/kernel_design.h"
#include "core/figures/figure.h"

namespace bochner {

/// A figure of samples from the prior for each ridge fit, all on the same scale.
std::vector<Figure> priorFigures(const KernelDesign& design);

/// The kernel along the first input, in that input's own units.
Figure designedProfile(const KernelDesign& design);
/// The map of design.leading(), with its evidence. It is absent if there is no ridge fit.
std::optional<Figure> designedFit(const KernelDesign& design);
/// Each term's part of the fit.
std::vector<Figure> termFigures(const KernelDesign& design);
/// The evidence against ℓ, and then its two parts.
std::vector<Figure> evidenceFigures(const KernelDesign& design);

}  // namespace bochner
