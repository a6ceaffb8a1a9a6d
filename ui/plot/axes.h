#pragma once

#include <QMargins>
#include <QSize>

#include "core/figures/figure.h"
#include "ui/plot/theme.h"

class QCustomPlot;

namespace bochner {

/// QCustomPlot refuses very narrow and very wide ranges, so it is given each linear axis as 0 to 1.
inline double onPlot(const Axis& axis, double value) {
  return axis.logarithmic ? value : axis.range.fractionOf(value);
}
inline double fromPlot(const Axis& axis, double value) {
  return axis.logarithmic ? value : axis.range.at(value);
}

/// Gives the plot the figure's axes, with as many ticks as can be read at that size. `captions` is
/// the room to leave above and below.
/// Returns the height that is left unused below a plot whose shape is fixed.
int setUpAxes(const Figure& figure, const Theme& theme, QSize size, QMargins captions,
              QCustomPlot& plot);

}  // namespace bochner
