#include "ui/widgets/accessibility.h"

#include <QAbstractSpinBox>
#include <QAccessibleWidget>
#include <QApplication>
#include <QTabBar>
#include <QTextDocumentFragment>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/plot_view.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

class AccessiblePlot : public QAccessibleWidget {
 public:
  explicit AccessiblePlot(PlotView* plot) : QAccessibleWidget(plot, QAccessible::Chart) {}

  int childCount() const override { return 0; }
  QAccessibleInterface* child(int /*index*/) const override { return nullptr; }

  QString text(QAccessible::Text kind) const override {
    if (kind != QAccessible::Description) return QAccessibleWidget::text(kind);
    const auto& plot = static_cast<const PlotView&>(*widget());
    const QString atCursor = plot.cursorText();
    return !atCursor.isEmpty() ? atCursor
                               : toQt(summaryOf(plot.figureToTake())).replace(" · ", "; ");
  }
};

/// A slider's own value is only its position along the track.
class AccessibleSlider : public QAccessibleWidget, public QAccessibleValueInterface {
 public:
  AccessibleSlider(QWidget* slider, NumberControl& control)
      : QAccessibleWidget(slider, QAccessible::Slider), control_(control) {}

  void* interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ValueInterface ? static_cast<QAccessibleValueInterface*>(this)
                                               : QAccessibleWidget::interface_cast(type);
  }
  QString text(QAccessible::Text kind) const override {
    return kind == QAccessible::Value ? control_.shownText() : QAccessibleWidget::text(kind);
  }
  QVariant currentValue() const override { return rounded(control_.valueInUse().value_or(0), 3); }
  void setCurrentValue(const QVariant& value) override { control_.set(value.toDouble()); }
  QVariant minimumValue() const override { return control_.sliderRange().low; }
  QVariant maximumValue() const override { return control_.sliderRange().high; }
  QVariant minimumStepSize() const override { return 0; }

 private:
  NumberControl& control_;
};

QAccessibleInterface* interfaceOf(const QString& /*className*/, QObject* object) {
  if (auto* plot = qobject_cast<PlotView*>(object)) return new AccessiblePlot(plot);
  auto* slider = qobject_cast<QSlider*>(object);
  auto* control = slider != nullptr ? dynamic_cast<NumberControl*>(slider->parent()) : nullptr;
  return control != nullptr ? new AccessibleSlider(slider, *control) : nullptr;
}

class ControlFilter : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() == QEvent::ToolTipChange) {
      auto* widget = static_cast<QWidget*>(watched);
      const QString help = widget->toolTip();
      widget->setAccessibleDescription(
          help.startsWith("<p>") ? QTextDocumentFragment::fromHtml(help).toPlainText() : help);
    }
    if (event->type() != QEvent::Wheel) return false;
    const bool control = qobject_cast<QComboBox*>(watched) != nullptr ||
                         qobject_cast<QAbstractSpinBox*>(watched) != nullptr ||
                         qobject_cast<QSlider*>(watched) != nullptr ||
                         qobject_cast<QTabBar*>(watched) != nullptr;
    if (control) event->ignore();
    return control;
  }
};

}  // namespace

void makeAccessible() {
  static bool done = false;
  if (std::exchange(done, true)) return;
  QAccessible::installFactory(interfaceOf);
  qApp->installEventFilter(new ControlFilter(qApp));
}

}  // namespace bochner
