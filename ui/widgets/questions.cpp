#include "ui/widgets/questions.h"

#include <QPushButton>

namespace bochner {

Reply cancelReply(const QString& text) {
  return {text, {}, QMessageBox::RejectRole};
}

QMessageBox* ask(QWidget* parent, const QString& text, const std::vector<Reply>& replies) {
  auto* box = new QMessageBox(replies.size() > 1 ? QMessageBox::Question : QMessageBox::Information,
                              "Bochner", text, {}, parent);
  box->setTextFormat(Qt::PlainText);
  for (const Reply& reply : replies) {
    QPushButton* button = box->addButton(reply.text, reply.role);
    if (reply.role == QMessageBox::DestructiveRole)
      button->setAutoDefault(false);  // Enter must lose nothing.
    if (&reply == replies.data()) box->setDefaultButton(button);
    QObject::connect(box, &QDialog::finished, parent, [box, button, action = reply.action] {
      if (action && box->clickedButton() == button) action();
    });
  }
  openOnce(box);
  box->defaultButton()->setFocus();
  return box;
}

void openOnce(QDialog* dialog) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

}  // namespace bochner
