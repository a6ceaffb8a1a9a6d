#pragma once

#include <QSize>

#include "core/figures/figure.h"
#include "ui/plot/theme.h"

class QCustomPlot;

namespace bochner {

/// Replaces what `plot` holds by the figure, laid out for that size and the plot's font.
/// The figure and the theme must live for as long as the plot shows them.
void render(const Figure& figure, const Theme& theme, QSize size, QCustomPlot& plot);

}  // namespace bochner
