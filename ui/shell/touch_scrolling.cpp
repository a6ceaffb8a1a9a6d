#include "ui/shell/touch_scrolling.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QMouseEvent>
#include <QPointer>
#include <QScrollBar>
#include <utility>

#include "ui/plot/plot_view.h"

namespace bochner {
namespace {

/// The nearest area around the widget that has something to scroll, unless the widget is for
/// dragging.
QAbstractScrollArea* scrollingAround(QWidget* widget) {
  for (; widget != nullptr; widget = widget->parentWidget()) {
    if (qobject_cast<QAbstractSlider*>(widget) != nullptr ||
        qobject_cast<PlotView*>(widget) != nullptr)
      return nullptr;
    auto* area = qobject_cast<QAbstractScrollArea*>(widget);
    if (area != nullptr && area->verticalScrollBar()->maximum() > 0) return area;
  }
  return nullptr;
}

/// A list or a box of plain text scrolls by rows, and any other area by pixels.
double pixelsPerStep(const QAbstractScrollArea& area) {
  return static_cast<double>(area.viewport()->height()) /
         std::max(area.verticalScrollBar()->pageStep(), 1);
}

/// It watches the mouse events that Qt makes of touches, before they reach any widget.
class TouchScrolling : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    const auto* touch = watched->isWindowType() ? dynamic_cast<const QMouseEvent*>(event) : nullptr;
    if (touch == nullptr || touch->deviceType() != QInputDevice::DeviceType::TouchScreen)
      return false;
    if (event->type() == QEvent::MouseButtonPress) {
      area_ = scrollingAround(QApplication::widgetAt(touch->globalPosition().toPoint()));
      pressedAt_ = touch->globalPosition().y();
      startValue_ = area_ != nullptr ? area_->verticalScrollBar()->value() : 0;
      scrolling_ = false;
    }
    if (event->type() == QEvent::MouseButtonRelease) return std::exchange(scrolling_, false);
    if (area_ == nullptr || event->type() != QEvent::MouseMove) return false;
    const double travel = touch->globalPosition().y() - pressedAt_;
    if (!scrolling_ && std::abs(travel) > QApplication::startDragDistance()) {
      scrolling_ = true;
      // Letting go far away leaves a pressed button unclicked.
      const QPointF away(-1e4, -1e4);
      QMouseEvent release(QEvent::MouseButtonRelease, away, away, Qt::LeftButton, {}, {});
      QApplication::sendEvent(watched, &release);
    }
    if (scrolling_)
      area_->verticalScrollBar()->setValue(startValue_ - qRound(travel / pixelsPerStep(*area_)));
    return true;
  }

 private:
  QPointer<QAbstractScrollArea> area_;
  double pressedAt_ = 0;
  int startValue_ = 0;
  bool scrolling_ = false;
};

}  // namespace

void scrollByTouch(QObject& owner) {
  QCoreApplication::instance()->installEventFilter(new TouchScrolling(&owner));
}

}  // namespace bochner
