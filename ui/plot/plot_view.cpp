#include "ui/plot/plot_view.h"

#include <utility>

#include <qcustomplot.h>

#include "core/io/files/qt_text.h"
#include "ui/plot/figure_renderer.h"

namespace bochner {
namespace {

class Veil : public QWidget {
 public:
  explicit Veil(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    QColor paper = palette().base().color();
    paper.setAlphaF(0.55F);
    painter.fillRect(rect(), paper);

    const QString text = PlotView::tr("out of date");
    QRect tag = fontMetrics().boundingRect(text).adjusted(-8, -3, 8, 3);
    tag.moveCenter(rect().center());
    painter.fillRect(tag, palette().window());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(tag, Qt::AlignCenter, text);
  }
};

}  // namespace

PlotView::PlotView(QWidget* parent)
    : QWidget(parent), plot_(std::make_unique<QCustomPlot>(this)), veil_(new Veil(this)) {
  setMinimumSize(150, 170);
  plot_->setFocusPolicy(Qt::NoFocus);
  plot_->setContextMenuPolicy(Qt::NoContextMenu);
  setContextMenuPolicy(Qt::CustomContextMenu);
  plot_->setPlottingHints(QCP::phCacheLabels);
  plot_->layer("overlay")->setMode(QCPLayer::lmLogical);  // Spares it a second buffer.
  veilDelay_.setSingleShot(true);
  veilDelay_.setInterval(300);
  connect(&veilDelay_, &QTimer::timeout, veil_, &QWidget::show);

  connect(plot_.get(), &QCustomPlot::mouseDoubleClick, this, [this](const QMouseEvent* event) {
    if (draws_) return reportStroke(Stroke::Phase::Press, *event);
    emit homeRequested();
  });
  connect(plot_.get(), &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
    reportStroke(Stroke::Phase::Press, *event);
    if (event->button() == Qt::LeftButton) emit clicked(toCoordinates(event->position()));
  });
  connect(plot_.get(), &QCustomPlot::mouseRelease, this,
          [this](const QMouseEvent* event) { reportStroke(Stroke::Phase::Release, *event); });
  connect(plot_.get(), &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    emit readOutChanged(toQt(readOut(figure_, toCoordinates(event->position()))));
    reportStroke(Stroke::Phase::Move, *event);
  });
  for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
    connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            &PlotView::reportNavigation);
  }
}

PlotView::~PlotView() = default;

bool PlotView::show(Figure figure, const Theme& theme) {
  if (figure == figure_ && &theme == theme_) return false;
  figure_ = std::move(figure);
  theme_ = &theme;
  setAccessibleName(toQt(figure_.title));
  setAccessibleDescription(toQt(figure_.subtitle));
  redraw();
  return true;
}

void PlotView::redraw() {
  // Type grows with the window, for a projector.
  const double scale =
      presented_ ? std::clamp(std::min(width() / 300.0, height() / 250.0), 1.0, 2.8)
                 : std::clamp(std::min(window()->height() / 780.0, width() / 250.0), 1.0, 1.6);
  QFont type = font();
  type.setPointSizeF(type.pointSizeF() * scale);
  plot_->setFont(type);
  magnified_ = presented_ ? figure_ : Figure();
  for (LineLayer& line : magnified_.lines) line.width *= std::max(0.8 * scale, 1.0);
  for (ScatterLayer& scatter : magnified_.scatters) scatter.size *= std::max(0.8 * scale, 1.0);
  {
    // Only the user's changes of range are navigation.
    const QSignalBlocker x(plot_->xAxis);
    const QSignalBlocker y(plot_->yAxis);
    bochner::render(presented_ ? magnified_ : figure_, *theme_, size(), *plot_);
  }
  if (plot_->size() == size()) {
    plot_->replot(QCustomPlot::rpQueuedRefresh);
  } else {
    plot_->resize(size());  // Which replots.
  }
  emit drawn();
}

void PlotView::setPresented(bool presented) {
  presented_ = presented;
  if (!figure_.title.empty()) redraw();
}

void PlotView::setStale(bool stale) {
  if (stale == stale_) return;
  stale_ = stale;
  if (stale) return veilDelay_.start();
  veilDelay_.stop();
  veil_->hide();
}

Point PlotView::toCoordinates(QPointF pixel) const {
  return {plot_->xAxis->pixelToCoord(pixel.x()), plot_->yAxis->pixelToCoord(pixel.y())};
}

void PlotView::reportStroke(Stroke::Phase phase, const QMouseEvent& event) {
  const QRect area = plot_->axisRect()->rect();
  if (phase != Stroke::Phase::Move && event.button() != Qt::LeftButton) return;
  if (phase == Stroke::Phase::Press) stroking_ = draws_ && area.contains(event.pos());
  if (!stroking_) return;
  stroking_ = phase != Stroke::Phase::Release;
  const QPointF inside(qBound(area.left(), event.pos().x(), area.right()),
                       qBound(area.top(), event.pos().y(), area.bottom()));
  emit stroked(
      {phase,
       toCoordinates(inside),
       {figure_.x.range.length() / area.width(), figure_.y.range.length() / area.height()}});
}

void PlotView::setNavigable(Qt::Orientations orientations, bool draws) {
  draws_ = draws;
  plot_->setCursor(draws ? Qt::CrossCursor : Qt::ArrowCursor);
  plot_->setInteractions(orientations != 0 ? QCP::iRangeDrag | QCP::iRangeZoom : QCP::iNone);
  plot_->axisRect()->setRangeDrag(draws ? Qt::Orientations() : orientations);
  plot_->axisRect()->setRangeZoom(orientations);
}

void PlotView::reportNavigation() {
  const QCPRange x = plot_->xAxis->range();
  const QCPRange y = plot_->yAxis->range();
  figure_.x.range = {x.lower, x.upper};
  figure_.y.range = {y.lower, y.upper};
  emit navigated({figure_.x.range, figure_.y.range});
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
  veil_->resize(size());
  redraw();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
  emit readOutChanged({});
}

QList<const PlotView*> plotsInSight(const QWidget& page) {
  QList<const PlotView*> plots;
  for (const PlotView* plot : page.findChildren<PlotView*>()) {
    if (plot->isVisibleTo(&page) && !plot->figure().x.label.empty()) plots << plot;
  }
  std::sort(plots.begin(), plots.end(), [&](const PlotView* a, const PlotView* b) {
    const QPoint apart = b->mapTo(&page, QPoint()) - a->mapTo(&page, QPoint());
    return std::abs(apart.y()) > a->minimumHeight() / 2 ? apart.y() > 0 : apart.x() > 0;
  });
  return plots;
}

}  // namespace bochner
