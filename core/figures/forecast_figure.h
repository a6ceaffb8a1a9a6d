#pragma once

#include "core/analyses/fits.h"
#include "core/figures/figure.h"

namespace bochner {

/// A series against time: its latest rows, each method's forecast of the test rows, and the last
/// season repeated. Where several rows have one time, their mean is drawn.
Figure forecastFigure(const Fits& fits);

}  // namespace bochner
