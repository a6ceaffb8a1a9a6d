#include "ui/shell/shortcuts_first.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QLineEdit>

namespace bochner {

namespace {

class ShortcutsFirst : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return false;
    const auto* box = qobject_cast<QAbstractSpinBox*>(watched) != nullptr
                          ? watched->findChild<QLineEdit*>()
                          : qobject_cast<QLineEdit*>(watched);
    const auto& key = static_cast<const QKeyEvent&>(*event);
    if (box == nullptr || box->window() != parent() ||
        !key.modifiers().testFlag(Qt::ControlModifier))
      return false;
    if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo))
      return !box->isModified();
    if (key.matches(QKeySequence::Paste))
      return QApplication::clipboard()->text().trimmed().contains('\n');
    const QList<QAction*> actions = parent()->findChildren<QAction*>();
    return std::any_of(actions.begin(), actions.end(), [&](const QAction* action) {
      return action->shortcuts().contains(QKeySequence(key.keyCombination()));
    });
  }
};

}  // namespace

void putShortcutsFirst(QWidget& window) {
  QCoreApplication::instance()->installEventFilter(new ShortcutsFirst(&window));
}

}  // namespace bochner
