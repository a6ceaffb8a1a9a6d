#pragma once

#include <QFont>
#include <QMargins>
#include <QPointF>
#include <QSize>

#include "core/figures/figure.h"
#include "ui/plot/theme.h"

class QCustomPlot;

namespace bochner {

/// Replaces what `plot` holds by the figure, laid out for that size and the plot's font.
/// The theme must live for as long as the plot shows it.
/// At least `room` is left above and below, so that plots with the same axes can line up.
void render(const Figure& figure, const Theme& theme, QSize size, QMargins room, QCustomPlot& plot);

/// The room that the figure's own captions need.
QMargins captionRoom(const Figure& figure, const QFont& font, QSize size);

/// What lies at a pixel of a plot that shows the figure.
Point positionAt(QPointF pixel, const Figure& figure, const QCustomPlot& plot);

QPointF pixelAt(Point position, const Figure& figure, const QCustomPlot& plot);

}  // namespace bochner
