#include "ui/plot/plot_view.h"

#include <QAccessible>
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

/// The keyboard's focus: a frame around the plot, and cross hairs once an arrow key is pressed.
class KeyCursor : public QWidget {
 public:
  KeyCursor(QWidget* parent, const std::optional<QPointF>& place) : QWidget(parent), place_(place) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setPen(QPen(palette().highlight().color(), 2));
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
    if (!place_) return;
    for (const QPen& pen : {QPen(palette().base().color(), 4), QPen(palette().text().color(), 2)}) {
      painter.setPen(pen);
      for (const QPointF arm : {QPointF(10, 0), QPointF(0, 10)})
        painter.drawLine(*place_ - arm, *place_ + arm);
    }
  }

 private:
  const std::optional<QPointF>& place_;
};

}  // namespace

PlotView::PlotView(QWidget* parent)
    : QWidget(parent),
      plot_(std::make_unique<QCustomPlot>(this)),
      veil_(new Veil(this)),
      cursor_(new KeyCursor(this, keyed_)) {
  setMinimumSize(150, 170);
  setFocusPolicy(Qt::TabFocus);
  plot_->setFocusPolicy(Qt::NoFocus);

  plot_->setPlottingHints(QCP::phCacheLabels);
  plot_->layer("overlay")->setMode(QCPLayer::lmLogical);  // Spares it a second buffer.
  veilDelay_.setSingleShot(true);
  veilDelay_.setInterval(300);
  connect(&veilDelay_, &QTimer::timeout, this,
          [this] { veil_->setVisible(!figure_.x.label.empty()); });

  connect(plot_.get(), &QCustomPlot::mouseDoubleClick, this, [this](const QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    draws_ ? press(event->position()) : emit homeRequested();
  });
  connect(plot_.get(), &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) press(event->position());
  });
  connect(plot_.get(), &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) release(event->position());
  });
  connect(plot_.get(), &QCustomPlot::mouseMove, this,
          [this](const QMouseEvent* event) { moveTo(event->position()); });
  connect(plot_.get(), &QCustomPlot::mouseWheel, this, [this](const QWheelEvent* event) {
    zoom(event->position(), event->angleDelta().y() / 120.0);
  });
}

PlotView::~PlotView() = default;

bool PlotView::show(Figure figure, const Theme& theme) {
  if (figure == figure_ && &theme == theme_) return false;
  figure_ = std::move(figure);
  theme_ = &theme;
  if (stale_ && !veilDelay_.isActive()) veil_->setVisible(!figure_.x.label.empty());
  setAccessibleName(toQt(figure_.title.empty() ? figure_.y.label + " against " + figure_.x.label
                                               : figure_.title));
  redraw();
  return true;
}

Figure PlotView::figureToTake() const {
  Figure taken = figure_;
  for (const LineLayer& line : figure_.lines) {
    if (line.passing)
      std::erase_if(taken.legend, [&](const LegendEntry& entry) { return entry.ink == line.ink; });
  }
  std::erase_if(taken.lines, std::mem_fn(&LineLayer::passing));
  if (stale_) taken.caveats.emplace_back("out of date");
  return taken;
}

void PlotView::redraw() {
  // Type grows with the window, for a projector.
  // A figure that has a row to itself holds as much as three others.
  const double across = width() / (figure_.ownRow ? 3.0 : 1.0);
  const double scale =
      presented_ ? std::clamp(std::min(across / 300, height() / 250.0), 1.0, 2.8)
                 : std::clamp(std::min(window()->height() / 780.0, across / 250), 1.0, 1.6);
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

void PlotView::reportStroke(Stroke::Phase phase, QPointF pixel) {
  const QRect area = plot_->axisRect()->rect();
  if (phase == Stroke::Phase::Press) stroking_ = draws_ && area.contains(pixel.toPoint());
  if (!stroking_) return;
  stroking_ = phase != Stroke::Phase::Release;
  const QPointF inside(qBound(area.left(), pixel.toPoint().x(), area.right()),
                       qBound(area.top(), pixel.toPoint().y(), area.bottom()));
  emit stroked(
      {phase,
       toCoordinates(inside),
       {figure_.x.range.length() / area.width(), figure_.y.range.length() / area.height()}});
}

void PlotView::setNavigable(Qt::Orientations orientations, bool draws) {
  draws_ = draws;
  navigable_ = orientations;
}

void PlotView::press(QPointF pixel) {
  reportStroke(Stroke::Phase::Press, pixel);
  if (!draws_ && navigable_ != 0 && plot_->axisRect()->rect().contains(pixel.toPoint()))
    grip_ = {pixel, {figure_.x.range, figure_.y.range}};
  if (!draws_) pressed_ = pixel;
  emit clicked(toCoordinates(pixel));
}

void PlotView::release(QPointF pixel) {
  constexpr double kSlip = 3;
  grip_.reset();
  reportStroke(Stroke::Phase::Release, pixel);
  if (const auto from = std::exchange(pressed_, std::nullopt);
      from && (*from - pixel).manhattanLength() <= kSlip)
    emit picked(toCoordinates(*from));
}

void PlotView::moveTo(QPointF pixel) {
  pointer_ = pixel;
  const Region* region = regionAt(figure_, toCoordinates(pixel));
  plot_->setCursor(draws_                                          ? Qt::CrossCursor
                   : region != nullptr && !region->chooses.empty() ? Qt::PointingHandCursor
                                                                   : Qt::ArrowCursor);
  emit readOutChanged(toQt(readOut(figure_, toCoordinates(pixel))));
  reportStroke(Stroke::Phase::Move, pixel);
  if (!grip_) return;
  const QRect area = plot_->axisRect()->rect();
  const QPointF moved = pixel - grip_->first;
  const auto shifted = [](Interval range, double share) {
    return Interval{range.at(share), range.at(1 + share)};
  };
  navigate({shifted(grip_->second.x, -moved.x() / area.width()),
            shifted(grip_->second.y, moved.y() / area.height())});
}

void PlotView::zoom(QPointF pixel, double notches) {
  if (navigable_ == 0 || grip_) return;
  constexpr double kPerNotch = 0.85;
  const double factor = std::pow(kPerNotch, notches);
  const Point centre = toCoordinates(pixel);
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
  cursor_->resize(size());
  keyed_.reset();
  redraw();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  emit readOutChanged({});
}

QString PlotView::cursorText() const {
  return keyed_ ? toQt(readOut(figure_, toCoordinates(*keyed_))) : QString();
}

QPointF PlotView::stepFrom(QPointF pixel, QPoint way) const {
  const QRectF area = plot_->axisRect()->rect();
  std::vector<Box> cells;
  cells.reserve(figure_.regions.size() + figure_.bars.size());
  for (const Region& region : figure_.regions) cells.push_back(region.extent);
  for (const Bar& bar : figure_.lines.empty() ? figure_.bars : std::vector<Bar>())
    cells.push_back(bar.extent);
  if (cells.empty() || draws_) {
    const QPointF moved = pixel + QPointF(way) * std::min(area.width(), area.height()) / 24;
    return {std::clamp(moved.x(), area.left(), area.right() - 1),
            std::clamp(moved.y(), area.top(), area.bottom() - 1)};
  }
  QPointF nearest = pixel;
  double least = INFINITY;
  for (const Box& cell : cells) {
    const QPointF middle = (pixelAt({cell.x.low, cell.y.low}, figure_, *plot_) +
                            pixelAt({cell.x.high, cell.y.high}, figure_, *plot_)) /
                           2;
    const double ahead = QPointF::dotProduct(middle - pixel, way);
    const double aside = (middle - pixel).manhattanLength() - std::abs(ahead);
    const double distance = ahead + (figure_.regions.empty() ? 0.01 : 3) * aside;
    if ((ahead < 1 && !way.isNull()) || distance >= least) continue;
    least = distance;
    nearest = middle;
  }
  return nearest;
}

void PlotView::placeCursor(QPointF pixel) {
  keyed_ = pixel;
  moveTo(pixel);
  cursor_->update();
  QAccessibleEvent changed(this, QAccessible::DescriptionChanged);
  QAccessible::updateAccessibility(&changed);
}

void PlotView::keyPressEvent(QKeyEvent* event) {
  static const std::map<int, QPoint> kArrows{{Qt::Key_Left, {-1, 0}},
                                             {Qt::Key_Right, {1, 0}},
                                             {Qt::Key_Up, {0, -1}},
                                             {Qt::Key_Down, {0, 1}}};
  const QPointF from = keyed_.value_or(stepFrom(plot_->axisRect()->center(), {}));
  const int key = event->key();
  if (const auto arrow = kArrows.find(key); arrow != kArrows.end()) {
    if (event->modifiers().testFlag(Qt::ShiftModifier) && !std::exchange(shifted_, true))
      press(from);
    placeCursor(keyed_ || shifted_ ? stepFrom(from, arrow->second) : from);
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
    placeCursor(from);
    press(from);
    release(from);
  } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
    zoom(from, key == Qt::Key_Minus ? -2 : 2);
  } else if (key == Qt::Key_Home) {
    emit homeRequested();
  } else {
    QWidget::keyPressEvent(event);
  }
}

void PlotView::keyReleaseEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Shift && std::exchange(shifted_, false))
    release(keyed_.value_or(QPointF()));
}

void PlotView::focusInEvent(QFocusEvent* /*event*/) {
  cursor_->show();
}

void PlotView::focusOutEvent(QFocusEvent* /*event*/) {
  if (std::exchange(shifted_, false)) release(keyed_.value_or(QPointF()));
  keyed_.reset();
  cursor_->hide();
  leaveEvent(nullptr);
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
