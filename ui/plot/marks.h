#pragma once

#include <QImage>
#include <QPainter>
#include <QPen>

#include "ui/plot/theme.h"

/// Heat maps, markers and pens, for a plot and its legend alike.
namespace bochner {

/// One pixel per cell, the top row first.
QImage heatImage(const HeatLayer& heat, const Theme& theme);

QPen linePen(Ink ink, double width, Dash dash, const Theme& theme);

/// Draws the layer's marker at each of `centres`, which are in the painter's coordinates.
void drawMarkers(QPainter& painter, const ScatterLayer& layer, const QList<QPointF>& centres,
                 const Theme& theme);

}  // namespace bochner
