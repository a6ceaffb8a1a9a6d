#pragma once

#include "core/data/prepared_data.h"
#include "core/figures/figure.h"

namespace bochner {

/// Bars for the inputs that count most in the distance between rows.
Figure inputWeightsFigure(const PreparedData& data);

/// The learned warps of the few inputs of numbers that count most.
std::vector<Figure> warpFigures(const PreparedData& data);

/// Which pairs of inputs the learned directions add together, or set against each other. It is
/// absent if the directions are just the inputs' own.
std::optional<Figure> directionsFigure(const PreparedData& data);

}  // namespace bochner
