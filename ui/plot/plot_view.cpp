#include "ui/plot/plot_view.h"

#include <utility>

#include <qcustomplot.h>

#include "core/io/qt_text.h"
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
  plot_->setPlottingHints(QCP::phCacheLabels);
  plot_->layer("overlay")->setMode(QCPLayer::lmLogical);  // Spares it a second buffer.
  veilDelay_.setSingleShot(true);
  veilDelay_.setInterval(300);
  connect(&veilDelay_, &QTimer::timeout, veil_, &QWidget::show);

  connect(plot_.get(), &QCustomPlot::mouseDoubleClick, this, &PlotView::homeRequested);
  connect(plot_.get(), &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    const Point position{plot_->xAxis->pixelToCoord(event->position().x()),
                         plot_->yAxis->pixelToCoord(event->position().y())};
    emit readOutChanged(toQt(readOut(figure_, position)));
  });
  connect(plot_.get(), &QCustomPlot::afterReplot, this, &PlotView::reportNavigation);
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
  QFont type = font();
  type.setPointSizeF(type.pointSizeF() * std::clamp(window()->height() / 780.0, 1.0, 1.6));
  plot_->setFont(type);
  bochner::render(figure_, *theme_, size(), *plot_);
  if (plot_->size() == size()) {
    plot_->replot(QCustomPlot::rpQueuedRefresh);
  } else {
    plot_->resize(size());  // Which replots.
  }
  emit drawn();
}

void PlotView::setStale(bool stale) {
  if (stale == stale_) return;
  stale_ = stale;
  if (stale) return veilDelay_.start();
  veilDelay_.stop();
  veil_->hide();
}

void PlotView::setNavigable(Qt::Orientations orientations) {
  plot_->setInteractions(orientations != 0 ? QCP::iRangeDrag | QCP::iRangeZoom : QCP::iNone);
  plot_->axisRect()->setRangeDrag(orientations);
  plot_->axisRect()->setRangeZoom(orientations);
}

/// QCustomPlot replots after each drag or turn of the wheel.
void PlotView::reportNavigation() {
  const QCPRange x = plot_->xAxis->range();
  const QCPRange y = plot_->yAxis->range();
  const Box shown{{x.lower, x.upper}, {y.lower, y.upper}};
  if (plot_->interactions() != QCP::iNone && shown != Box{figure_.x.range, figure_.y.range}) {
    figure_.x.range = shown.x;
    figure_.y.range = shown.y;
    emit navigated(shown);
  }
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
  veil_->resize(size());
  redraw();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
  emit readOutChanged({});
}

}  // namespace bochner
