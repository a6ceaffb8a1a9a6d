#include "ui/plot/figure_renderer.h"

#include <functional>
#include <span>
#include <utility>

#include <qcustomplot.h>

#include "core/base/text.h"
#include "core/figures/clipping.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/axes.h"
#include "ui/plot/captions_painter.h"
#include "ui/plot/marks.h"

namespace bochner {
namespace {

/// Something that QCustomPlot has no plottable for, drawn in its place among the layers.
class PaintedItem : public QCPAbstractItem {
 public:
  PaintedItem(QCustomPlot& plot, const char* layer, std::function<void(QCPPainter&)> paint)
      : QCPAbstractItem(&plot), paint_(std::move(paint)) {
    setLayer(layer);
    setAntialiased(false);
  }

  double selectTest(const QPointF& /*position*/, bool /*onlySelectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }

 protected:
  void draw(QCPPainter* painter) override { paint_(*painter); }

 private:
  std::function<void(QCPPainter&)> paint_;
};

/// From a figure's coordinates to a plot's pixels.
class Canvas {
 public:
  Canvas(const Figure& given, const QCustomPlot& plot)
      : figure_(std::make_shared<const Figure>(clipped(given))), plot_(plot) {}

  /// It lives as long as any copy of the canvas.
  const Figure& figure() const { return *figure_; }
  QRect area() const { return plot_.axisRect()->rect(); }
  QRect viewport() const { return plot_.viewport(); }

  QPointF pixelOf(Point point) const { return pixelAt(point, *figure_, plot_); }
  QPolygonF pixelsOf(std::span<const Point> points) const {
    QPolygonF pixels;
    pixels.reserve(std::ssize(points));
    for (const Point& point : points) pixels << pixelOf(point);
    return pixels;
  }
  QRectF pixelsOf(const Box& box) const {
    return {pixelOf({box.x.low, box.y.high}), pixelOf({box.x.high, box.y.low})};
  }

 private:
  std::shared_ptr<const Figure> figure_;
  const QCustomPlot& plot_;
};

/// The first place beside, above or below a point where its label fits; null if there is none.
QRect freePlace(const QRect& centred, QPoint point, const QRegion& covered, const QRect& area) {
  const int aside = centred.width() / 2 + 9;
  const int off = centred.height() / 2 + 6;
  for (const QPoint shift :
       {QPoint(aside, -off / 2), QPoint(-aside, off / 2), QPoint(aside, off / 2),
        QPoint(-aside, -off / 2), QPoint(0, -off), QPoint(0, off)}) {
    QRect place = centred;
    place.moveCenter(point + shift);
    if (area.contains(place) && !covered.intersects(place.adjusted(0, 1, 0, -1))) return place;
  }
  return {};
}

void drawLabels(QPainter& painter, const Canvas& canvas, const Theme& theme) {
  QRegion covered;
  for (const Label& label : canvas.figure().labels) {
    if (label.optional)
      covered += QRect(canvas.pixelOf(label.position).toPoint() - QPoint(5, 5), QSize(10, 10));
  }
  for (const Label& label : canvas.figure().labels) {
    const QPoint at = canvas.pixelOf(label.position).toPoint();
    QFont font = painter.font();
    font.setBold(label.bold);
    painter.setFont(font);
    QRect box = painter.boundingRect(QRect(at, QSize()), Qt::AlignCenter, toQt(label.text));
    if (label.optional) {
      box = freePlace(box, at, covered, canvas.area());
      if (box.isNull()) continue;
      covered += box;
    } else {
      if (label.anchor == Label::Anchor::Left) box.moveLeft(at.x() + 5);
      if (label.anchor == Label::Anchor::Right) box.moveRight(at.x() - 5);
      box.moveRight(std::min(box.right(), canvas.viewport().right()));
    }
    painter.setPen(theme.colour(label.ink));
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, toQt(label.text));
  }
}

/// Neighbouring layers of classes take turns, a few points at a time, so that none is painted over
/// the others.
void drawScatters(QPainter& painter, const Canvas& canvas, const Theme& theme) {
  for (std::span<const ScatterLayer> left = canvas.figure().scatters; !left.empty();) {
    const auto mingles = [&](const ScatterLayer& layer) {
      return layer.ink.role == Ink::Role::Class && layer.marker == left[0].marker;
    };
    const auto group = left.first(std::max<std::size_t>(
        std::find_if_not(left.begin(), left.end(), mingles) - left.begin(), 1));
    std::vector<QList<QPointF>> centres;
    for (const ScatterLayer& layer : group)
      centres.push_back(canvas.pixelsOf(
          std::span(layer.points).first(std::min(layer.points.size(), layer.mostDrawn))));
    drawMingled(painter, group, centres, theme);
    left = left.subspan(group.size());
  }
}

/// Stroking takes time for every point. This leaves out those that would move the line by no more
/// than a tenth of a pixel.
QPolygonF thinned(const QPolygonF& line) {
  constexpr double kSlack = 0.1;
  constexpr qsizetype kLongestRun = 12;
  const auto isStraight = [&](qsizetype first, qsizetype last) {
    const QPointF chord = line[last] - line[first];
    const double squared = QPointF::dotProduct(chord, chord);
    return std::all_of(&line[first + 1], &line[last], [&](QPointF point) {
      const QPointF from = point - line[first];
      const QPointF off =
          from - chord * std::clamp(QPointF::dotProduct(from, chord) / squared, 0.0, 1.0);
      return QPointF::dotProduct(off, off) <= kSlack * kSlack;
    });
  };
  QPolygonF kept;
  for (qsizetype i = 0, last = 0; i < line.size(); ++i) {
    if (i == 0 || i + 1 == line.size() || i - last == kLongestRun || !isStraight(last, i + 1))
      kept << line[last = i];
  }
  return kept;
}

void drawLine(QCPPainter& painter, const LineLayer& line, const Canvas& canvas,
              const Theme& theme) {
  // Qt takes time out of all proportion to stroke a wide tangle, but not a hairline.
  constexpr std::size_t kMostPointsForWideLines = 4000;
  std::size_t points = 0;
  for (const Polyline& curve : line.curves) points += curve.size();
  const bool hairline = points > kMostPointsForWideLines || line.width == 1;
  painter.setPen(linePen(line.ink, hairline ? 0 : line.width, line.dash, theme));
  const bool onScreen = painter.device()->devType() == QInternal::Pixmap;
  for (const Polyline& curve : line.curves) {
    const QPolygonF pixels = canvas.pixelsOf(curve);
    painter.drawPolyline(onScreen && !hairline ? thinned(pixels) : pixels);
  }
}

void drawLayers(QCPPainter& painter, const Canvas& canvas, const std::vector<QImage>& heat,
                const Theme& theme) {
  const Figure& figure = canvas.figure();
  for (std::size_t h = 0; h < heat.size(); ++h)
    drawHeat(painter, heat[h], figure.heat[h].sharp, canvas.pixelsOf(figure.heat[h].extent),
             canvas.area());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  for (const BandLayer& band : figure.bands) {
    QPolygonF outline = canvas.pixelsOf(band.lower);
    std::reverse(outline.begin(), outline.end());
    painter.setBrush(theme.colour(band.ink));
    painter.drawPolygon(outline + canvas.pixelsOf(band.upper));
  }
  for (const Bar& bar : figure.bars) {
    const QRectF exact = canvas.pixelsOf(bar.extent);
    fillBar(painter, QRectF(exact.topLeft().toPoint(), exact.bottomRight().toPoint()), bar.ink,
            figure, theme);
  }
  drawScatters(painter, canvas, theme);
  for (const LineLayer& line : figure.lines) drawLine(painter, line, canvas, theme);
  if (!marksItsLines(figure)) return;
  for (const LineLayer& line : figure.lines) {
    if (hasOwnShape(line.ink) && line.curves.size() == 1)
      markLine(painter, line, canvas.pixelsOf(line.curves[0]), theme);
  }
}

}  // namespace

void render(const Figure& figure, const Theme& theme, QSize size, QMargins room,
            QCustomPlot& plot) {
  plot.clearItems();
  plot.setBackground(theme.paper);
  const Canvas canvas(figure, plot);
  const CaptionsPainter captions(canvas.figure(), theme, plot.font(), size);
  const int unusedHeight = setUpAxes(figure, theme, size, room | captions.room(), plot);

  std::vector<QImage> heat;
  heat.reserve(figure.heat.size());
  for (const HeatLayer& layer : figure.heat) heat.push_back(heatImage(layer, theme));
  new PaintedItem(plot, "main", [canvas, heat, &theme](QCPPainter& painter) {
    drawLayers(painter, canvas, heat, theme);
  });
  // The figure at the end of a bar may run into the margin.
  (new PaintedItem(
       plot, "main",
       [canvas, &theme, font = CaptionsPainter::smallFont(plot.font())](QCPPainter& painter) {
         painter.setFont(font);
         drawLabels(painter, canvas, theme);
       }))
      ->setClipToAxisRect(figure.bars.empty());
  (new PaintedItem(plot, "legend", [canvas, captions, unusedHeight](QCPPainter& painter) {
    captions.draw(painter, unusedHeight);
  }))->setClipToAxisRect(false);
}

QMargins captionRoom(const Figure& figure, const QFont& font, QSize size) {
  return CaptionsPainter(figure, Theme::of(false), font, size).room();
}

Point positionAt(QPointF pixel, const Figure& figure, const QCustomPlot& plot) {
  return {fromPlot(figure.x, plot.xAxis->pixelToCoord(pixel.x())),
          fromPlot(figure.y, plot.yAxis->pixelToCoord(pixel.y()))};
}

QPointF pixelAt(Point position, const Figure& figure, const QCustomPlot& plot) {
  return {plot.xAxis->coordToPixel(onPlot(figure.x, position.x)),
          plot.yAxis->coordToPixel(onPlot(figure.y, position.y))};
}

}  // namespace bochner
