#include "ui/plot/figure_renderer.h"

#include <functional>
#include <utility>

#include <qcustomplot.h>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/captions_painter.h"
#include "ui/plot/marks.h"

namespace bochner {
namespace {

/// Something that QCustomPlot has no plottable for, drawn in its place among the layers.
class PaintedItem : public QCPAbstractItem {
 public:
  PaintedItem(QCustomPlot& plot, const char* layer, std::function<void(QPainter&)> paint)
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
  std::function<void(QPainter&)> paint_;
};

template <class Ticker>
class PlainNumbers : public Ticker {
 protected:
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                       int /*precision*/) override {
    tick = rounded(tick, 10);
    // Four digits are not grouped, as they may be a year.
    const bool grouped = tick == std::round(tick) && std::abs(tick) >= 1e4 && std::abs(tick) < 1e10;
    QString text = toQt(grouped ? formatCount(std::lround(tick)) : formatNumber(tick, 10));
    return text.replace('-', u'−');
  }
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

class Renderer {
 public:
  Renderer(const Figure& figure, const Theme& theme, QSize size, QCustomPlot& plot)
      : figure_(figure), theme_(theme), size_(size), plot_(plot) {}

  void render() {
    plot_.clearPlottables();
    plot_.clearItems();
    plot_.setBackground(theme_.paper);
    addCaptions();
    setUpAxis(*plot_.xAxis, *plot_.xAxis2, figure_.x, size_.width());
    setUpAxis(*plot_.yAxis, *plot_.yAxis2, figure_.y, size_.height());
    for (const HeatLayer& heat : figure_.heat) addHeat(heat);
    for (const BandLayer& band : figure_.bands) addBand(band);
    for (const Bar& bar : figure_.bars) addBar(bar);
    for (const ScatterLayer& scatter : figure_.scatters) addScatter(scatter);
    for (const LineLayer& line : figure_.lines) addLine(line);
    if (!figure_.labels.empty()) addLabels();
  }

 private:
  static QPointF toPixels(const QCustomPlot& plot, Point point) {
    return {plot.xAxis->coordToPixel(point.x), plot.yAxis->coordToPixel(point.y)};
  }

  QFont smallFont() const { return CaptionsPainter::smallFont(plot_.font()); }

  void addCaptions() {
    const CaptionsPainter captions(figure_, theme_, plot_.font(), size_.width());
    QCPAxisRect* area = plot_.axisRect();
    area->setAutoMargins(QCP::msLeft | QCP::msBottom);
    area->setMargins({0, captions.headerHeight(), 14, 0});
    auto* item = new PaintedItem(plot_, "legend", [captions, area](QPainter& painter) {
      captions.draw(painter, area->rect());
    });
    item->setClipToAxisRect(false);
  }

  QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, bool horizontal, int pixels) const {
    if (axis.ticks.empty()) {
      QSharedPointer<QCPAxisTicker> ticker(new PlainNumbers<QCPAxisTicker>);
      if (axis.logarithmic) ticker.reset(new PlainNumbers<QCPAxisTickerLog>);
      const double wholeDigits = std::log10(std::max({-axis.range.low, axis.range.high, 1.0}));
      const double decimals = std::max(0.0, -std::log10(axis.range.length()));
      const double typeScale = std::max(1.0, QFontMetrics(smallFont()).height() / 15.0);
      const double spacing =
          typeScale * (horizontal ? 60 + 18 * std::min(wholeDigits + decimals, 10.0) : 65);
      ticker->setTickCount(axis.logarithmic
                               ? (horizontal && axis.range.high < 30 * axis.range.low ? 3 : 6)
                               : std::max(1, static_cast<int>(std::lround(pixels / spacing))));
      return ticker;
    }
    const QFontMetrics metrics(smallFont());
    const int count = static_cast<int>(axis.ticks.size());
    const int every = 1 + count * metrics.height() * 3 / (2 * std::max(pixels, 1));
    const int room = size_.width() / 3;
    QSharedPointer<QCPAxisTickerText> ticker(new QCPAxisTickerText);
    for (int i = 0; i < count; i += every) {
      QStringList lines = toQt(axis.ticks[i].text).split('\n');
      for (QString& line : lines) line = metrics.elidedText(line, Qt::ElideRight, room);
      ticker->addTick(axis.ticks[i].position, lines.join('\n'));
    }
    return ticker;
  }

  /// Whether named ticks would run into each other along the bottom.
  bool crowded(const Axis& axis) const {
    const QFontMetrics metrics(smallFont());
    return std::any_of(axis.ticks.begin(), axis.ticks.end(), [&](const Tick& tick) {
      return tick.text.size() > 2 &&
             metrics.horizontalAdvance(toQt(tick.text)) * std::ssize(axis.ticks) >
                 std::min(size_.width() * 3 / 5, size_.width() - 120);
    });
  }

  void setUpAxis(QCPAxis& side, QCPAxis& opposite, const Axis& axis, int pixels) {
    const bool hasData = !figure_.x.label.empty();
    side.setVisible(hasData);
    side.setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    side.setRange(axis.range.low, axis.range.high);
    side.setTicker(tickerFor(axis, side.orientation() == Qt::Horizontal, pixels));
    side.setLabel(
        QFontMetrics(smallFont())
            .elidedText(toQt(axis.label), Qt::ElideRight,
                        side.orientation() == Qt::Horizontal ? pixels - 60 : pixels * 2 / 3));
    side.setTickLabelRotation(side.orientation() == Qt::Horizontal && crowded(axis)
                                  ? (axis.ticks.size() > 8 ? -60 : -35)
                                  : 0);
    side.setLabelFont(smallFont());
    side.setLabelColor(theme_.muted);
    side.setLabelPadding(2);
    side.setPadding(6);
    side.setTickLabelFont(smallFont());
    side.setTickLabelColor(theme_.muted);
    side.setTickLabelPadding(2);
    side.setBasePen(theme_.border);
    side.setTickPen(theme_.border);
    side.setSubTickPen(theme_.border);
    side.setTickLength(0, 4);
    side.setSubTicks(axis.logarithmic);
    side.setSubTickLength(0, 2);
    side.grid()->setVisible(hasData && axis.grid);
    side.grid()->setPen(theme_.grid);
    side.grid()->setZeroLinePen(Qt::NoPen);

    opposite.setVisible(hasData && !axis.grid && figure_.bars.empty());
    opposite.setTicks(false);
    opposite.setBasePen(theme_.border);
  }

  void addHeat(const HeatLayer& heat) {
    const auto paint = [&plot = plot_, &heat, image = heatImage(heat, theme_)](QPainter& painter) {
      const Box& extent = heat.extent;
      const QRectF place(toPixels(plot, {extent.x.low, extent.y.high}),
                         toPixels(plot, {extent.x.high, extent.y.low}));
      drawHeat(painter, image, heat.sharp, place, plot.axisRect()->rect());
    };
    new PaintedItem(plot_, "main", paint);
  }

  QCPGraph* addGraph(const Polyline& curve) {
    QCPGraph* graph = plot_.addGraph();
    graph->setPen(Qt::NoPen);
    for (const Point& point : curve) {
      // A logarithmic axis has no place for 0.
      const double floor = figure_.y.logarithmic ? figure_.y.range.low : point.y;
      graph->addData(point.x, std::max(point.y, floor));
    }
    return graph;
  }

  void addBand(const BandLayer& band) {
    QCPGraph* upper = addGraph(band.upper);
    upper->setBrush(theme_.colour(band.ink));
    upper->setChannelFillGraph(addGraph(band.lower));
  }

  void addBar(const Bar& bar) {
    auto* item = new QCPItemRect(&plot_);
    item->topLeft->setCoords(bar.extent.x.low, bar.extent.y.high);
    item->bottomRight->setCoords(bar.extent.x.high, bar.extent.y.low);
    item->setPen(Qt::NoPen);
    item->setBrush(theme_.colour(bar.ink));
  }

  void addScatter(const ScatterLayer& scatter) {
    new PaintedItem(plot_, "main", [&plot = plot_, &theme = theme_, &scatter](QPainter& painter) {
      const QRectF visible = plot.axisRect()->rect().adjusted(-8, -8, 8, 8);
      QList<QPointF> centres;
      for (const Point& point : scatter.points) {
        if (const QPointF centre = toPixels(plot, point); visible.contains(centre))
          centres << centre;
      }
      drawMarkers(painter, scatter, centres, theme);
    });
  }

  void addLine(const LineLayer& line) {
    // Qt takes time out of all proportion to stroke a wide tangle, but not a hairline.
    constexpr qsizetype kMostPointsForWideLines = 4000;
    QVector<QCPCurveData> data;
    const auto add = [&](Point point) {
      data.append({static_cast<double>(data.size()), point.x, point.y});
    };
    for (const Polyline& curve : line.curves) {
      std::for_each(curve.begin(), curve.end(), add);
      if (!curve.empty()) add({curve.back().x, qQNaN()});
    }
    auto* plottable = new QCPCurve(plot_.xAxis, plot_.yAxis);
    plottable->data()->set(data, true);
    plottable->setPen(linePen(line.ink, data.size() > kMostPointsForWideLines ? 0 : line.width,
                              line.dash, theme_));
  }

  void addLabels() {
    const auto paint = [&plot = plot_, &theme = theme_, &figure = figure_,
                        font = smallFont()](QPainter& painter) {
      painter.setFont(font);
      QRegion covered;
      for (const Label& label : figure.labels) {
        if (label.optional)
          covered += QRect(toPixels(plot, label.position).toPoint() - QPoint(5, 5), QSize(10, 10));
      }
      for (const Label& label : figure.labels) {
        const QPoint at = toPixels(plot, label.position).toPoint();
        QRect box = painter.boundingRect(QRect(at, QSize()), Qt::AlignCenter, toQt(label.text));
        if (label.optional) {
          box = freePlace(box, at, covered, plot.axisRect()->rect());
          if (box.isNull()) continue;
          covered += box;
        } else {
          if (label.anchor == Label::Anchor::Left) box.moveLeft(at.x() + 5);
          if (label.anchor == Label::Anchor::Right) box.moveRight(at.x() - 5);
          box.moveRight(std::min(box.right(), plot.viewport().right()));
        }
        painter.setPen(theme.colour(label.ink));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, toQt(label.text));
      }
    };
    // The figure at the end of a bar may run into the margin.
    (new PaintedItem(plot_, "main", paint))->setClipToAxisRect(figure_.bars.empty());
  }

  const Figure& figure_;
  const Theme& theme_;
  QSize size_;
  QCustomPlot& plot_;
};

}  // namespace

void render(const Figure& figure, const Theme& theme, QSize size, QCustomPlot& plot) {
  Renderer(figure, theme, size, plot).render();
}

}  // namespace bochner
