#pragma once

#include <QMessageBox>
#include <functional>

namespace bochner {

/// Every question returns at once, and calls back when it is answered. A browser allows no other
/// way.

/// One button of a question.
struct Reply {
  QString text;
  std::function<void()> action{};
  QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
};

/// The reply that does nothing, which Esc gives too.
Reply cancelReply(const QString& text = QObject::tr("Cancel"));

/// Asks a question in plain text. The first reply is the default.
QMessageBox* ask(QWidget* parent, const QString& text, const std::vector<Reply>& replies);

/// Opens a dialog that deletes itself when it is closed.
void openOnce(QDialog* dialog);

}  // namespace bochner
