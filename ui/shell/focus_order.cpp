#include "ui/shell/focus_order.h"

#include <QScrollArea>

namespace bochner {
namespace {

QRect placeInWindow(const QWidget* widget) {
  return {widget->mapTo(widget->window(), QPoint()), widget->size()};
}

QWidgetList inReadingOrder(const QWidget& column) {
  QWidgetList controls = column.findChildren<QWidget*>();
  controls.removeIf([&](const QWidget* widget) {
    return !widget->isVisible() || !widget->isEnabled() || widget->window() != column.window() ||
           (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr;
  });
  std::ranges::stable_sort(controls, {},
                           [](const QWidget* widget) { return placeInWindow(widget).top(); });
  // Controls that start within a few pixels of each other are on one line.
  for (auto line = controls.begin(); line != controls.end();) {
    const int top = placeInWindow(*line).top();
    const auto end = std::find_if(line, controls.end(), [&](const QWidget* widget) {
      return placeInWindow(widget).top() > top + 8;
    });
    std::ranges::sort(line, end, {},
                      [](const QWidget* widget) { return placeInWindow(widget).left(); });
    line = end;
  }
  return controls;
}

}  // namespace

void moveFocus(const QWidgetList& columns, bool forwards) {
  QWidgetList all;
  for (const QWidget* column : columns) all << inReadingOrder(*column);
  if (all.isEmpty()) return;
  const qsizetype present = all.indexOf(columns[0]->window()->focusWidget());
  const qsizetype next = forwards ? present + 1 : std::max<qsizetype>(present, 0) - 1 + all.size();
  QWidget* control = all[next % all.size()];
  control->setFocus(forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  for (QWidget* outer = control->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(control);
  }
}

}  // namespace bochner
