#include "ui/lessons/lesson_menu.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <tuple>

#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/workspace.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

std::vector<FileType> lessonType() {
  return {{QObject::tr("Bochner lesson"), kLessonEnding}};
}

/// Asks for a step's words, and where it goes. It stays open, with the words, if that fails.
class StepDialog : public QDialog {
 public:
  StepDialog(Slide slide, QString& lastFile, QWidget* parent)
      : QDialog(parent),
        slide_(std::move(slide)),
        lastFile_(lastFile),
        fault_(plainLabel(tr("A step holds the data, settings and view, but no pinned runs."))) {
    setWindowTitle(tr("Save the window as a step of a lesson"));
    auto* form = new QFormLayout(this);
    for (const auto& [label, name, widget] :
         {std::tuple<QString, const char*, QWidget*>{tr("Title"), "step-title", title_},
          {tr("What to look at"), "step-text", text_},
          {tr("Question"), "step-question", question_},
          {tr("Answer"), "step-answer", answer_}}) {
      widget->setObjectName(name);
      form->addRow(label, widget);
    }
    for (QPlainTextEdit* edit : {text_, answer_}) edit->setTabChangesFocus(true);
    fault_->setWordWrap(true);
    form->addRow(fault_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto add = [&](const QString& text, const char* name,
                         const std::function<void()>& action) {
      QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
      button->setObjectName(name);
      connect(button, &QPushButton::clicked, this, action);
    };
    if (!lastFile.isEmpty())
      add(tr("Add to %1").arg(QFileInfo(lastFile).completeBaseName().replace('&', "&&")),
          "step-again", [this] { save(lastFile_, true); });
    add(tr("Start a lesson…"), "step-new", [this] {
      save(chooseFileToWrite(this, tr("The new lesson; its name is its title"), tr("My lesson"),
                             lessonType()),
           false);
    });
    add(tr("Add to a lesson…"), "step-add",
        [this] { save(chooseFile(this, tr("The lesson to add to"), lessonType()), true); });
    resize(620, 440);
  }

 private:
  void save(const QString& path, bool exists) {
    if (path.isEmpty()) return;
    LessonStep step{title_->text().toStdString(), slide_, question_->text().toStdString()};
    step.before.text = text_->toPlainText().toStdString();
    if (!answer_->toPlainText().isEmpty())
      step.answer.emplace(slide_).text = answer_->toPlainText().toStdString();
    try {
      const std::filesystem::path file = toPath(path);
      saveAtomically(file,
                     withStepAdded(exists ? std::optional(DataOrigin::file(file)) : std::nullopt,
                                   QFileInfo(path).completeBaseName().toStdString(), step));
      lastFile_ = path;
      accept();
    } catch (const Error& error) {
      fault_->setText(toQt(error.what()));
    }
  }

  Slide slide_;
  QString& lastFile_;
  QLineEdit* title_ = new QLineEdit;
  QPlainTextEdit* text_ = new QPlainTextEdit;
  QLineEdit* question_ = new QLineEdit;
  QPlainTextEdit* answer_ = new QPlainTextEdit;
  QLabel* fault_;
};

}  // namespace

LessonMenu::LessonMenu(Workspace& workspace, LessonPlayer& lessonPlayer, QWidget& window)
    : QMenu(tr("&Lessons"), &window), workspace_(workspace) {
  for (const BundledLesson& lesson : bundledLessons())
    addAction(QString::number(actions().size() + 1) + ". " + toQt(lesson.title), this,
              [&lessonPlayer, lesson] { lessonPlayer.open(lesson.origin); });
  addSeparator();
  addAction(tr("&Open a lesson file…"), this, [this, &lessonPlayer] {
    const QString path = chooseFile(parentWidget(), tr("Open a lesson"), lessonType());
    if (!path.isEmpty()) lessonPlayer.open(DataOrigin::file(toPath(path)));
  });
  addAction(tr("&Save as a step…"), this, &LessonMenu::addStep);
  addSeparator();
  const QList<QAction*> within{
      addAction(tr("&Next"), Qt::ALT | Qt::Key_Right, &lessonPlayer, &LessonPlayer::forward),
      addAction(tr("&Back"), Qt::ALT | Qt::Key_Left, &lessonPlayer, &LessonPlayer::back),
      addAction(tr("&Leave the lesson"), &lessonPlayer, &LessonPlayer::leave)};
  const auto enable = [&lessonPlayer, within] {
    for (QAction* action : within) action->setEnabled(lessonPlayer.lesson() != nullptr);
  };
  connect(&lessonPlayer, &LessonPlayer::changed, this, enable);
  enable();
}

void LessonMenu::addStep() {
  auto* dialog =
      new StepDialog({workspace_.document(), workspace_.view()}, lastFile_, parentWidget());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this,
          [this] { emit workspace_.announced(tr("Saved a step in %1").arg(lastFile_)); });
  dialog->open();
}

}  // namespace bochner
