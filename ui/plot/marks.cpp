#include "ui/plot/marks.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <cmath>
#include <numbers>
#include <set>
#include <vector>

namespace bochner {
namespace {

QPainterPath regularPolygon(int corners, double radius, double firstAngle) {
  QPolygonF polygon;
  for (int k = 0; k <= corners; ++k) {
    const double angle = firstAngle + 2 * std::numbers::pi * k / corners;
    polygon << QPointF(radius * std::sin(angle), -radius * std::cos(angle));
  }
  QPainterPath path;
  path.addPolygon(polygon);
  path.closeSubpath();
  return path;
}

/// Seven shapes against ten colours: no two of 70 classes look the same.
QPainterPath markerShape(const ScatterLayer& layer) {
  constexpr double kPi = std::numbers::pi;
  const double radius = layer.size / 2;
  switch (hasOwnShape(layer.ink) && layer.marker != Marker::Ring ? layer.ink.index % 7 : 0) {
    case 1:
      return regularPolygon(3, 1.35 * radius, 0);
    case 2:
      return regularPolygon(4, 1.2 * radius, kPi / 4);
    case 3:
      return regularPolygon(4, 1.25 * radius, 0);
    case 4:
      return regularPolygon(3, 1.35 * radius, kPi);
    case 5:
      return regularPolygon(5, 1.15 * radius, 0);
    case 6:
      return regularPolygon(3, 1.35 * radius, kPi / 2);
    default:
      return regularPolygon(20, radius, 0);
  }
}

void drawMarker(QPainter& painter, const ScatterLayer& layer, const QPainterPath& shape,
                QPointF centre, const Theme& theme) {
  const bool ring = layer.marker == Marker::Ring;
  const Ink rim = ring                             ? layer.ink
                  : layer.marker == Marker::Rimmed ? Ink{}
                  : layer.ink.role == Ink::Role::Value
                      ? Ink{}.faded(0.45)
                      : Ink{Ink::Role::Paper, 0, layer.size < 4 ? 0 : 0.9};
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme.colour(rim), ring                             ? layer.size / 10
                                         : layer.marker == Marker::Rimmed ? 1.3
                                                                          : 0.7));
  painter.setBrush(ring ? QBrush() : theme.colour(layer.ink));
  painter.drawPath(shape.translated(centre));
}

/// On the screen, stamping one image is several times faster than filling a shape for each point.
class MarkerBrush {
 public:
  MarkerBrush(QPainter& painter, const ScatterLayer& layer, qsizetype count, const Theme& theme)
      : painter_(painter),
        layer_(layer),
        theme_(theme),
        shape_(markerShape(layer)),
        half_(static_cast<int>(layer.size * 0.7) + 2) {
    if (count < 3 || painter.device()->devType() != QInternal::Pixmap) return;
    const double ratio = painter.device()->devicePixelRatioF();
    stamp_ = QImage(QSize(2 * half_, 2 * half_) * ratio, QImage::Format_ARGB32_Premultiplied);
    stamp_.setDevicePixelRatio(ratio);
    stamp_.fill(Qt::transparent);
    QPainter stamper(&stamp_);
    drawMarker(stamper, layer, shape_, QPoint(half_, half_), theme);
  }

  void draw(QPointF centre) const {
    stamp_.isNull() ? drawMarker(painter_, layer_, shape_, centre, theme_)
                    : painter_.drawImage(centre.toPoint() - QPoint(half_, half_), stamp_);
  }

 private:
  QPainter& painter_;
  const ScatterLayer& layer_;
  const Theme& theme_;
  QPainterPath shape_;
  int half_;
  QImage stamp_;
};

}  // namespace

QImage heatImage(const HeatLayer& heat, const Theme& theme) {
  const int steps = heat.inset ? 32 : 128;
  std::vector<QRgb> shades;
  for (int c = 0; c < std::max<int>(static_cast<int>(heat.classNames.size()), 1); ++c) {
    for (int step = 0; step < steps; ++step) {
      shades.push_back(theme.shade(heat.palette, step / (steps - 1.0), c).rgb());
    }
  }
  QImage image(static_cast<int>(heat.columns), static_cast<int>(heat.rows()), QImage::Format_RGB32);
  const auto onScale = [&](double value) { return heat.logarithmic ? std::log(value) : value; };
  const double low = onScale(heat.scale.low);
  const double stepsPerUnit = steps / (onScale(heat.scale.high) - low);
  const QRgb blank = theme.grid.rgb();
  for (int row = 0; row < image.height(); ++row) {
    auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(image.height() - 1 - row));
    for (Index i = 0; i < heat.columns; ++i) {
      const Index cell = i + row * heat.columns;
      const double along = (onScale(heat.values[cell]) - low) * stepsPerUnit;
      const int step = along > 0 ? static_cast<int>(std::min(along, steps - 1.0)) : 0;
      pixels[i] = heat.sharp && std::isnan(heat.values[cell])
                      ? blank
                      : shades[step + (heat.classes.empty() ? 0 : steps * heat.classes[cell])];
    }
  }
  return image;
}

void drawHeat(QPainter& painter, const QImage& image, bool sharp, const QRectF& place,
              const QRectF& visible) {
  constexpr int kMostShapes = 10'000;
  constexpr int kPixelRatio = 3;
  const QRectF shown = place & visible;
  if (painter.paintEngine()->type() == QPaintEngine::Raster) {
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !sharp);
    painter.drawImage(place, image);
  } else if (sharp && image.width() * image.height() <= kMostShapes) {
    const QSizeF cell(place.width() / image.width(), place.height() / image.height());
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        // Each reaches under the next, or viewers would show seams between them.
        const QRectF shape(place.topLeft() + QPointF(x * cell.width(), y * cell.height()),
                           1.5 * cell);
        painter.fillRect(shape & shown, image.pixelColor(x, y));
      }
    }
  } else if (!shown.isEmpty()) {
    QImage part((kPixelRatio * shown.size()).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    part.fill(image.pixel(0, 0));
    QPainter cutter(&part);
    cutter.scale(part.width() / shown.width(), part.height() / shown.height());
    drawHeat(cutter, image, sharp, place.translated(-shown.topLeft()), {});
    cutter.end();
    painter.drawImage(shown, part);
  }
}

QPen linePen(Ink ink, double width, Dash dash, const Theme& theme) {
  QPen pen(theme.colour(ink), width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
  if (dash == Dash::Dashed) pen.setDashPattern({4, 2.5});
  if (dash == Dash::Dotted) pen.setDashPattern({1, 1.8});
  return pen;
}

void drawMarkers(QPainter& painter, const ScatterLayer& layer, const QList<QPointF>& centres,
                 const Theme& theme) {
  drawMingled(painter, {&layer, 1}, {centres}, theme);
}

void drawMingled(QPainter& painter, std::span<const ScatterLayer> layers,
                 const std::vector<QList<QPointF>>& centres, const Theme& theme) {
  constexpr qsizetype kTurns = 64;
  std::vector<MarkerBrush> brushes;
  brushes.reserve(layers.size());
  for (std::size_t k = 0; k < layers.size(); ++k)
    brushes.emplace_back(painter, layers[k], centres[k].size(), theme);
  for (qsizetype turn = 0; turn < kTurns; ++turn) {
    for (std::size_t k = 0; k < layers.size(); ++k) {
      const qsizetype count = centres[k].size();
      for (qsizetype i = count * turn / kTurns; i < count * (turn + 1) / kTurns; ++i)
        brushes[k].draw(centres[k][i]);
    }
  }
}

bool hasOwnShape(Ink ink) {
  return ink.role == Ink::Role::Class || ink.role == Ink::Role::Method;
}

bool marksItsLines(const Figure& figure) {
  std::set<std::pair<Ink::Role, int>> inks;
  for (const LineLayer& line : figure.lines) {
    if (hasOwnShape(line.ink) && !line.curves.empty()) inks.emplace(line.ink.role, line.ink.index);
  }
  const auto sameRole = [](const auto& a, const auto& b) { return a.first == b.first; };
  return std::ranges::adjacent_find(inks, sameRole) != inks.end() && figure.heat.empty() &&
         !figure.x.hidden;
}

void markLine(QPainter& painter, const LineLayer& line, const QPolygonF& pixels,
              const Theme& theme) {
  const double size = line.dash == Dash::Solid ? 3.5 + 1.8 * line.width : 3 + 1.5 * line.width;
  // A marker stands only where the curve has a point. Each ink starts at another place, so that
  // the markers of close curves do not hide each other.
  const double spacing = 70;
  double untilNext = spacing * 0.33 * (line.ink.index % 3);
  QList<QPointF> centres;
  for (qsizetype i = 0; i < pixels.size(); ++i) {
    const QPointF step = pixels[i] - pixels[std::max<qsizetype>(i - 1, 0)];
    untilNext -= std::max(std::abs(step.x()), std::abs(step.y()) / 3);
    if (untilNext > 0) continue;
    centres << pixels[i];
    untilNext = spacing;
  }
  drawMarkers(painter, {{}, line.ink, size}, centres, theme);
}

void fillBar(QPainter& painter, const QRectF& place, Ink ink, const Figure& figure,
             const Theme& theme) {
  constexpr std::array kHatchings{Qt::NoBrush, Qt::BDiagPattern, Qt::FDiagPattern, Qt::VerPattern,
                                  Qt::DiagCrossPattern};
  painter.fillRect(place, theme.colour(ink));
  const auto methods = std::ranges::count_if(
      figure.legend, [](const LegendEntry& entry) { return entry.ink.role == Ink::Role::Method; });
  if (ink.role == Ink::Role::Method && methods > 1)
    painter.fillRect(place, QBrush(theme.paper, kHatchings.at(ink.index % kHatchings.size())));
}

}  // namespace bochner
