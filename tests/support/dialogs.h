#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QTest>
#include <QTimer>
#include <deque>
#include <functional>

namespace bochner::test {

/// Answers a dialog, if it is of the expected kind.
using Answer = std::function<bool(QWidget*)>;

/// Presses the message box's button that has these words.
inline Answer press(const QString& words, const QString& asked = {}) {
  return [=](QWidget* dialog) {
    const auto* box = qobject_cast<QMessageBox*>(dialog);
    if (box == nullptr) return false;
    for (QAbstractButton* button : box->buttons()) {
      if (!box->text().contains(asked) || !button->text().remove('&').contains(words)) continue;
      button->click();
      return true;
    }
    qFatal("No \"%s\" for the question: %s", qPrintable(words), qPrintable(box->text()));
  };
}

inline Answer choosePath(const QString& path) {
  return [=](QWidget* dialog) {
    if (qobject_cast<QFileDialog*>(dialog) == nullptr) return false;
    // The name is typed just before it is accepted, since the dialog may rewrite its box while it
    // lists a folder in the background.
    QTimer::singleShot(0, dialog, [dialog, path] {
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
      static_cast<QDialog*>(dialog)->accept();
    });
    return true;
  };
}

inline Answer giveStudent(const QString& name, const QString& number = {}) {
  return [=](QWidget* dialog) {
    if (dialog == nullptr || dialog->objectName() != "hand-in") return false;
    dialog->findChild<QLineEdit*>("student-name")->setText(name);
    dialog->findChild<QLineEdit*>("student-number")->setText(number);
    static_cast<QDialog*>(dialog)->accept();
    return true;
  };
}

/// While it lives, answers modal dialogs in turn.
class Answers {
 public:
  explicit Answers(std::deque<Answer> answers) : left_(std::move(answers)) {
    QObject::connect(&poll_, &QTimer::timeout, [this] {
      const QPointer dialog = QApplication::activeModalWidget();
      if (left_.empty() || dialog == answered_ || !left_.front()(dialog)) return;
      left_.pop_front();
      answered_ = dialog;
    });
    poll_.start(20);
  }

  /// Waits until no more than `unused` answers are left, and the last that was given has taken
  /// effect.
  [[nodiscard]] bool allGiven(std::size_t unused = 0) const {
    return QTest::qWaitFor(
        [&] { return left_.size() <= unused && (!answered_ || !answered_->isVisible()); }, 300'000);
  }

 private:
  std::deque<Answer> left_;
  QPointer<QWidget> answered_;  ///< It may stay open for a moment.
  QTimer poll_;
};

}  // namespace bochner::test
