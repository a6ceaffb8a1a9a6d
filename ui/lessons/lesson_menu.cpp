#include "ui/lessons/lesson_menu.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/marking.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// A whole class's list would be too long for the window's banner.
void showUnmarked(const Marks& marks, QWidget* window) {
  constexpr std::size_t kMostShown = 8;
  if (marks.unmarked.empty()) return;
  std::vector<std::string> shown = marks.unmarked;
  if (shown.size() > kMostShown) {
    shown.resize(kMostShown);
    shown.push_back("The details list all " + formatCount(std::ssize(marks.unmarked)) + ".");
  }
  QMessageBox box(QMessageBox::Warning, QObject::tr("Mark a folder of work"),
                  QObject::tr("These were not marked:\n\n%1").arg(toQt(join(shown, "\n"))),
                  QMessageBox::Ok, window);
  box.setTextFormat(Qt::PlainText);
  if (marks.unmarked.size() > kMostShown) box.setDetailedText(toQt(join(marks.unmarked, "\n")));
  box.exec();
}

}  // namespace

std::vector<FileType> lessonType() {
  return {{QObject::tr("Bochner lesson"), kLessonEnding}};
}

LessonMenu::LessonMenu(Workspace& workspace, const WorkspaceStore& store, Loader& loader,
                       LessonPlayer& lessonPlayer, QWidget& window)
    : QMenu(tr("&Lessons"), &window), workspace_(workspace) {
  std::map<std::string, QMenu*> lectures;
  for (int number = 0; const BundledLesson& lesson : bundledLessons()) {
    QMenu*& lecture = lectures[lesson.lecture];
    if (lecture == nullptr) lecture = addMenu(toQt(lesson.lecture));
    lecture->addAction(QString::number(++number) + ". " + toQt(lesson.title), this,
                       [&lessonPlayer, lesson] { lessonPlayer.open(lesson.origin); });
  }
  addSeparator();
  addAction(tr("&Open a lesson file…"), this, [this, &lessonPlayer] {
    const QString path = chooseFile(parentWidget(), tr("Open a lesson"), lessonType());
    if (!path.isEmpty()) lessonPlayer.open(DataOrigin::file(toPath(path)));
  });
  const auto showEditor = [this, &store, &loader, &lessonPlayer] {
    if (editor_ == nullptr) editor_ = new LessonEditor(store, loader, lessonPlayer, parentWidget());
    editor_->show();
    editor_->activateWindow();
  };
  addAction(tr("&Write a lesson…"), this, showEditor);
  addAction(tr("&Save as a step…"), this, [this, showEditor] {
    showEditor();
    editor_->addStep();
  });
  addAction(tr("&Mark a folder of work…"), this, &LessonMenu::markFolder);
  addSeparator();
  const QList<QAction*> within{
      addAction(tr("&Next"), Qt::ALT | Qt::Key_Right, &lessonPlayer, &LessonPlayer::forward),
      addAction(tr("&Back"), Qt::ALT | Qt::Key_Left, &lessonPlayer, &LessonPlayer::back),
      addAction(tr("&Hand in my work…"), this,
                [this, &lessonPlayer] { handInWork(workspace_, lessonPlayer, parentWidget()); }),
      addAction(tr("&Clear my answers…"), this,
                [this, &lessonPlayer] {
                  if (QMessageBox::question(
                          parentWidget(), tr("Clear my answers"),
                          tr("Forget your name, and all your answers in this lesson?")) !=
                      QMessageBox::Yes)
                    return;
                  lessonPlayer.homework().change([](StudentWork& work) { work = {work.lesson}; });
                  emit lessonPlayer.changed();
                }),
      addAction(tr("&Leave the lesson"), &lessonPlayer, &LessonPlayer::leave)};
  const auto enable = [&lessonPlayer, within] {
    for (QAction* action : within) action->setEnabled(lessonPlayer.lesson() != nullptr);
  };
  connect(&lessonPlayer, &LessonPlayer::changed, this, enable);
  enable();
}

bool LessonMenu::mayClose() {
  return editor_ == nullptr || editor_->mayDiscard();
}

void LessonMenu::markFolder() {
  const QString lesson =
      chooseFile(parentWidget(), tr("Your own copy of the lesson, with its answers"), lessonType());
  const QString folder =
      lesson.isEmpty()
          ? QString()
          : chooseFolder(parentWidget(), tr("The folder with the students' JSON files"));
  if (folder.isEmpty()) return;
  try {
    const Marks marks = markWork(DataOrigin::file(toPath(lesson)), toPath(folder));
    showUnmarked(marks, parentWidget());
    if (marks.students == 0) throw DataError("That folder holds no student's work on this lesson.");
    const QString path =
        chooseFileToWrite(parentWidget(), tr("Save the marks"), tr("marks"), {{"CSV", ".csv"}});
    if (path.isEmpty()) return;
    saveAtomically(toPath(path), marks.csv);
    workspace_.setProblem({});
    emit workspace_.announced(
        tr("Marked %1 in %2").arg(toQt(counted(marks.students, "student")), path));
  } catch (const Error& error) {
    workspace_.setProblem(toQt(error.what()));
  }
}

void handInWork(Workspace& workspace, LessonPlayer& lessonPlayer, QWidget* window) {
  const Lesson lesson = *lessonPlayer.lesson();
  Homework& homework = lessonPlayer.homework();
  bool given = false;
  const QString name =
      QInputDialog::getText(window, QObject::tr("Hand in"), QObject::tr("Your name"),
                            QLineEdit::Normal, toQt(homework.work().student), &given)
          .trimmed();
  if (!given) return;
  homework.change([&](StudentWork& work) { work.student = name.toStdString(); });
  const QString path = chooseFileToWrite(
      window, QObject::tr("The PDF; the JSON for marking goes beside it"),
      QString(toQt(lesson.title) + " - " + name).replace('/', '-'), {{"PDF", ".pdf"}});
  if (path.isEmpty()) return;
  // The dialog has asked about the PDF alone.
  if (const QFileInfo json(pathToQt(toPath(path).replace_extension(".json")));
      json.exists() &&
      QMessageBox::question(window, QObject::tr("Hand in"),
                            QObject::tr("Replace the JSON file of the same name too?")) !=
          QMessageBox::Yes)
    return;
  try {
    homework.handIn(lesson, path);
    emit workspace.announced(
        QObject::tr("Saved %1, and the JSON beside it. Hand in both.").arg(path));
  } catch (const Error& error) {
    workspace.setProblem(toQt(error.what()));
  }
}

}  // namespace bochner
