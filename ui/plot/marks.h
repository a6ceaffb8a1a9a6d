#pragma once

#include <QImage>
#include <QPainter>
#include <QPen>
#include <span>

#include "ui/plot/theme.h"

/// Heat maps, markers and pens, for a plot and its legend alike.
namespace bochner {

/// One pixel per cell, the top row first.
QImage heatImage(const HeatLayer& heat, const Theme& theme);

/// Stretches the image over `place`. In a vector file it is cut to `visible`, and sharp cells are
/// shapes.
void drawHeat(QPainter& painter, const QImage& image, bool sharp, const QRectF& place,
              const QRectF& visible);

QPen linePen(Ink ink, double width, Dash dash, const Theme& theme);

/// Draws the layer's marker at each of `centres`, which are in the painter's coordinates.
void drawMarkers(QPainter& painter, const ScatterLayer& layer, const QList<QPointF>& centres,
                 const Theme& theme);
/// The same for several layers, which take turns.
void drawMingled(QPainter& painter, std::span<const ScatterLayer> layers,
                 const std::vector<QList<QPointF>>& centres, const Theme& theme);

}  // namespace bochner
