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

  plot_->setPlottingHints(QCP::phCacheLabels);
  plot_->layer("overlay")->setMode(QCPLayer::lmLogical);  // Spares it a second buffer.
  veilDelay_.setSingleShot(true);
  veilDelay_.setInterval(300);
  connect(&veilDelay_, &QTimer::timeout, this,
          [this] { veil_->setVisible(!figure_.x.label.empty()); });

  connect(plot_.get(), &QCustomPlot::mouseDoubleClick, this, [this](const QMouseEvent* event) {
    if (draws_) return reportStroke(Stroke::Phase::Press, *event);
    emit homeRequested();
  });
  connect(plot_.get(), &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
    reportStroke(Stroke::Phase::Press, *event);
    if (event->button() != Qt::LeftButton) return;
    if (!draws_ && navigable_ != 0 && plot_->axisRect()->rect().contains(event->pos()))
      grip_ = {event->position(), {figure_.x.range, figure_.y.range}};
    if (!draws_) pressed_ = event->position();
    emit clicked(toCoordinates(event->position()));
  });
  connect(plot_.get(), &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
    grip_.reset();
    reportStroke(Stroke::Phase::Release, *event);
    constexpr double kSlip = 3;
    if (const auto from = std::exchange(pressed_, std::nullopt);
        from && (*from - event->position()).manhattanLength() <= kSlip)
      emit picked(toCoordinates(*from));
  });
  connect(plot_.get(), &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    pointer_ = event->position();
    emit readOutChanged(toQt(readOut(figure_, toCoordinates(*pointer_))));
    reportStroke(Stroke::Phase::Move, *event);
    pan(*event);
  });
  connect(plot_.get(), &QCustomPlot::mouseWheel, this,
          [this](const QWheelEvent* event) { zoom(*event); });
}

PlotView::~PlotView() = default;

bool PlotView::show(Figure figure, const Theme& theme) {
  if (figure == figure_ && &theme == theme_) return false;
  figure_ = std::move(figure);
  theme_ = &theme;
  if (stale_ && !veilDelay_.isActive()) veil_->setVisible(!figure_.x.label.empty());
  setAccessibleName(toQt(figure_.title));
  setAccessibleDescription(toQt(figure_.subtitle));
  redraw();
  return true;
}

Figure PlotView::figureToTake() const {
  Figure taken = figure_;
  if (stale_) taken.caveats.emplace_back("out of date");
  return taken;
}

void PlotView::redraw() {
  // Type grows with the window, for a projector.
  const double scale =
      presented_ ? std::clamp(std::min(width() / 300.0, height() / 250.0), 1.0, 2.8)
                 : std::clamp(std::min(window()->height() / 780.0, width() / 250.0), 1.0, 1.6);
  QFont type = font();
  type.setPointSizeF(type.pointSizeF() * scale);
  plot_->setFont(type);
  const std::optional<Figure> changed = adapted(scale);
  bochner::render(changed ? *changed : figure_, *theme_, size(), sharedRoom_, *plot_);
  if (plot_->size() == size()) {
    plot_->replot(QCustomPlot::rpQueuedRefresh);
  } else {
    plot_->resize(size());  // Which replots.
  }
  emit drawn();
  if (pointer_) emit readOutChanged(toQt(readOut(figure_, toCoordinates(*pointer_))));
}

std::optional<Figure> PlotView::adapted(double scale) const {
  if (!presented_ && omitted_.empty()) return std::nullopt;
  Figure figure = figure_;
  for (const std::string& caveat : omitted_) std::erase(figure.caveats, caveat);
  const double growth = presented_ ? std::max(0.8 * scale, 1.0) : 1;
  for (LineLayer& line : figure.lines) line.width *= growth;
  for (ScatterLayer& scatter : figure.scatters) scatter.size *= growth;
  return figure;
}

QMargins PlotView::ownRoom() const {
  const std::optional<Figure> changed = omitted_.empty() ? std::nullopt : adapted(1);
  return captionRoom(changed ? *changed : figure_, plot_->font(), size());
}

void PlotView::setSharedRoom(QMargins room) {
  const QMargins own = ownRoom();
  const QMargins before = own | std::exchange(sharedRoom_, room == own ? QMargins() : room);
  if (before != (own | sharedRoom_)) redraw();
}

void PlotView::setPresented(bool presented) {
  presented_ = presented;
  if (!figure_.title.empty()) redraw();
}

void PlotView::setStale(bool stale) {
  if (stale == stale_) return;
  stale_ = stale;
  emit stalenessChanged(stale);
  if (stale) return veilDelay_.start();
  veilDelay_.stop();
  veil_->hide();
}

Point PlotView::toCoordinates(QPointF pixel) const {
  return positionAt(pixel, figure_, *plot_);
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
  navigable_ = orientations;
}

void PlotView::pan(const QMouseEvent& event) {
  if (!grip_ || !event.buttons().testFlag(Qt::LeftButton)) return;
  const QRect area = plot_->axisRect()->rect();
  const QPointF moved = event.position() - grip_->first;
  const auto shifted = [](Interval range, double share) {
    return Interval{range.at(share), range.at(1 + share)};
  };
  navigate({shifted(grip_->second.x, -moved.x() / area.width()),
            shifted(grip_->second.y, moved.y() / area.height())});
}

void PlotView::zoom(const QWheelEvent& event) {
  if (navigable_ == 0 || grip_) return;
  constexpr double kPerNotch = 0.85;
  const double factor = std::pow(kPerNotch, event.angleDelta().y() / 120.0);
  const Point centre = toCoordinates(event.position());
  const auto scaled = [factor](Interval range, double about) {
    return Interval{about + factor * (range.low - about), about + factor * (range.high - about)};
  };
  navigate({scaled(figure_.x.range, centre.x), scaled(figure_.y.range, centre.y)});
}

void PlotView::navigate(const Box& window) {
  if (figure_.x.label.empty()) return;
  if (navigable_.testFlag(Qt::Horizontal)) figure_.x.range = window.x;
  if (navigable_.testFlag(Qt::Vertical)) figure_.y.range = window.y;
  redraw();
  emit navigated({figure_.x.range, figure_.y.range});
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
  veil_->resize(size());
  redraw();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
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

Sheet sheetInSight(const QWidget& page) {
  Sheet sheet;
  int rowEnd = INT_MIN;
  for (const PlotView* plot : plotsInSight(page)) {
    const int top = plot->mapTo(&page, QPoint()).y();
    if (top >= rowEnd) sheet.emplace_back();
    rowEnd = top + plot->height() / 2;
    sheet.back().push_back(plot->figureToTake());
  }
  return sheet;
}

}  // namespace bochner
