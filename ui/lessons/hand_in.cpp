#include "ui/lessons/hand_in.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "ui/state/workspace.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QString warningOfBlanks(const std::vector<std::size_t>& blanks) {
  if (blanks.empty()) return QObject::tr("You have answered every question.");
  QStringList numbers;
  for (const std::size_t step : blanks) numbers << QString::number(step);
  return (blanks.size() == 1 ? QObject::tr("Step %1 is not fully answered.")
                             : QObject::tr("Steps %1 are not fully answered."))
      .arg(numbers.join(", "));
}

}  // namespace

void handInWork(Workspace& workspace, LessonPlayer& lessonPlayer, QWidget* window) {
  const Lesson lesson = *lessonPlayer.lesson();
  Homework& homework = lessonPlayer.homework();
  const std::vector<std::size_t> blanks = blankSteps(lesson, homework.work());

  auto* dialog = new QDialog(window);
  dialog->setObjectName("hand-in");
  dialog->setWindowTitle(QObject::tr("Hand in"));
  auto* name = new QLineEdit(toQt(homework.work().student));
  auto* number = new QLineEdit(toQt(homework.work().studentNumber));
  QLabel* warning = plainLabel(warningOfBlanks(blanks));
  name->setObjectName("student-name");
  number->setObjectName("student-number");
  warning->setObjectName("blanks");
  warning->setWordWrap(true);
  if (!blanks.empty()) warning->setProperty("role", "warning");
  auto* buttons = new QDialogButtonBox;
  QPushButton* save = buttons->addButton(
      blanks.empty() ? QObject::tr("Save the PDF…") : QObject::tr("Hand in anyway…"),
      QDialogButtonBox::AcceptRole);
  buttons->addButton(QObject::tr("Go back"), QDialogButtonBox::RejectRole);
  auto* form = new QFormLayout(dialog);
  form->addRow(QObject::tr("Your &name"), name);
  form->addRow(QObject::tr("&Student number"), number);
  form->addRow(warning);
  form->addRow(buttons);

  const auto who = [=] { return (name->text() + ' ' + number->text()).simplified(); };
  for (const QLineEdit* box : {name, number})
    QObject::connect(box, &QLineEdit::textChanged, save,
                     [=] { save->setEnabled(!who().isEmpty()); });
  save->setEnabled(!who().isEmpty());
  const auto write = [&workspace, &homework, lesson](const QString& path) {
    try {
      homework.handIn(lesson, path);
      emit workspace.announced(QObject::tr("Saved %1. Hand in this one file, as it is.").arg(path));
    } catch (const Error& error) {
      workspace.setProblem(toQt(error.what()));
    }
  };
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, window, [=, &homework] {
    homework.change([&](StudentWork& work) {
      work.student = name->text().trimmed().toStdString();
      work.studentNumber = number->text().trimmed().toStdString();
    });
    chooseFileToWrite(window, QObject::tr("The file to hand in"),
                      toQt(lesson.title) + " - " + who(), {{"PDF", ".pdf"}}, write);
  });
  openOnce(dialog);
}

}  // namespace bochner
