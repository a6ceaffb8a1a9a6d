#pragma once

#include "core/data/sketch.h"
#include "core/figures/figure.h"
#include "core/settings/method.h"

namespace bochner {

/// Plots the sketch's points on empty axes, to show while it has too few to learn from.
Figure emptySketchFigure(const Sketch& sketch, const Method& method);

/// Replaces a map's points by all of the sketch's, which may be newer than the fit.
void showSketch(Figure& map, const Sketch& sketch);

}  // namespace bochner
