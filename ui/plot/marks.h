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

/// Methods and classes each have a marker of their own shape, so that colour is never all that
/// tells two apart.
bool hasOwnShape(Ink ink);

/// Whether the figure has curves of several such inks. Each then carries its marker.
bool marksItsLines(const Figure& figure);
void markLine(QPainter& painter, const LineLayer& line, const QPolygonF& pixels,
              const Theme& theme);

/// A method's bar is hatched if the figure's legend has to tell it from another method's.
void fillBar(QPainter& painter, const QRectF& place, Ink ink, const Figure& figure,
             const Theme& theme);

}  // namespace bochner
