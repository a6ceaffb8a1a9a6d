// A program that drives the page sees only a canvas. These functions tell it what is drawn there,
// and change nothing.

#include <QAbstractButton>
#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenu>
#include <QMenuBar>
#include <algorithm>

#include "core/io/files/qt_text.h"
#include "ui/plot/plot_view.h"

namespace {

QJsonObject describe(const QWidget& widget, const char* type, const QRect& part,
                     const QString& text) {
  const QPoint corner = widget.mapToGlobal(part.topLeft());
  return {{"type", type},
          {"name", widget.objectName()},
          {"parent", widget.parent() != nullptr ? widget.parent()->objectName() : QString()},
          {"text", text},
          {"enabled", widget.isEnabled()},
          {"box", QJsonArray{corner.x(), corner.y(), part.width(), part.height()}}};
}

template <class Menu>
void addEntries(const Menu* menu, const char* type, QJsonArray& items) {
  if (menu == nullptr) return;
  for (QAction* action : menu->actions())
    items << describe(*menu, type, menu->actionGeometry(action), action->text().remove('&'));
}

QString textOf(const QWidget& widget) {
  if (const auto* plot = qobject_cast<const bochner::PlotView*>(&widget))
    return bochner::toQt(plot->figure().title + '\n' + plot->figure().subtitle);
  if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
    return button->text().remove('&');
  for (const char* property : {"text", "plainText", "currentText"}) {
    if (widget.property(property).isValid()) return widget.property(property).toString();
  }
  return {};
}

}  // namespace

/// The widgets and menus' entries in sight, as JSON. The text lasts until the next call.
extern "C" const char* describeWindow() {
  QJsonArray items;
  for (const QWidget* widget : QApplication::allWidgets()) {
    if (!widget->isVisible()) continue;
    items << describe(*widget, widget->metaObject()->className(), widget->rect(), textOf(*widget));
    addEntries(qobject_cast<const QMenu*>(widget), "entry", items);
    addEntries(qobject_cast<const QMenuBar*>(widget), "title", items);
  }
  static QByteArray json;
  json = QJsonDocument(items).toJson(QJsonDocument::Compact);
  return json.constData();
}

/// The number of decision maps in sight that show the present settings.
extern "C" int countCurrentMaps() {
  return static_cast<int>(
      std::ranges::count_if(QApplication::allWidgets(), [](const QWidget* widget) {
        const auto* plot = qobject_cast<const bochner::PlotView*>(widget);
        return plot != nullptr && plot->isVisible() && plot->objectName().endsWith("-map") &&
               !plot->isStale() && !plot->figure().subtitle.empty();
      }));
}
