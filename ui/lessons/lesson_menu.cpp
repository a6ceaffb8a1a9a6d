#include "ui/lessons/lesson_menu.h"

#include <QFileInfo>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/marking.h"
#include "ui/lessons/hand_in.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/workspace.h"
#include "ui/widgets/questions.h"

namespace bochner {
namespace {

/// A whole class's list would be too long for the window's banner.
void showUnmarked(const Marks& marks, QWidget* window, const std::function<void()>& then) {
  constexpr std::size_t kMostShown = 8;
  if (marks.unmarked.empty()) return then();
  std::vector<std::string> shown = marks.unmarked;
  if (shown.size() > kMostShown) {
    shown.resize(kMostShown);
    shown.push_back("The details list all " + formatCount(std::ssize(marks.unmarked)) + ".");
  }
  QMessageBox* box =
      ask(window, QObject::tr("These need your attention:\n\n%1").arg(toQt(join(shown, "\n"))),
          {{QObject::tr("OK"), then, QMessageBox::RejectRole}});
  if (marks.unmarked.size() > kMostShown) box->setDetailedText(toQt(join(marks.unmarked, "\n")));
}

}  // namespace

std::vector<FileType> lessonType() {
  return {{QObject::tr("Bochner lesson"), kLessonEnding}};
}

LessonMenu::LessonMenu(Workspace& workspace, const WorkspaceStore& store, Loader& loader,
                       LessonPlayer& lessonPlayer, QWidget& editorPlace, QWidget& window)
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
    chooseFile(parentWidget(), tr("Open a lesson"), lessonType(),
               [&lessonPlayer](const QString& path) {
                 lessonPlayer.open(DataOrigin::file(toPath(path)));
               });
  });
  const auto showEditor = [this, &store, &loader, &lessonPlayer, &editorPlace] {
    if (editor_ == nullptr) editor_ = new LessonEditor(store, loader, lessonPlayer, &editorPlace);
    editorPlace.layout()->addWidget(editor_);
    editor_->show();
  };
  QMenu* teach = addMenu(tr("&Teach"));
  teach->addAction(tr("&Write a lesson…"), this, showEditor)->setObjectName("write-lesson");
  teach->addAction(tr("&Save as a step…"), this, [this, showEditor] {
    showEditor();
    editor_->addStep();
  });
  teach->addAction(tr("&Mark a folder of work…"), this, [this] {
    chooseFile(parentWidget(), tr("Your own copy of the lesson, with its answers"), lessonType(),
               [this](const QString& lesson) {
                 chooseFolder(
                     parentWidget(), tr("The folder with the students' work"),
                     [this, lesson](const QString& folder) { markFolder(lesson, folder); });
               });
  });
  addSeparator();
  const QList<QAction*> within{
      addAction(tr("&Next"), Qt::ALT | Qt::Key_Right, &lessonPlayer, &LessonPlayer::forward),
      addAction(tr("&Back"), Qt::ALT | Qt::Key_Left, &lessonPlayer, &LessonPlayer::back),
      addAction(tr("&Hand in my work…"), this,
                [this, &lessonPlayer] { handInWork(workspace_, lessonPlayer, parentWidget()); }),
      addAction(tr("&Clear my answers…"), this,
                [this, &lessonPlayer] {
                  const auto forget = [&lessonPlayer] {
                    lessonPlayer.homework().change([](StudentWork& work) { work = {work.lesson}; });
                    emit lessonPlayer.changed();
                  };
                  ask(parentWidget(), tr("Forget your name, and all your answers in this lesson?"),
                      {cancelReply(), {tr("Forget them"), forget}});
                }),
      addAction(tr("&Leave the lesson"), &lessonPlayer, &LessonPlayer::leave)};
  const auto enable = [&lessonPlayer, within] {
    for (QAction* action : within) action->setEnabled(lessonPlayer.lesson() != nullptr);
  };
  connect(&lessonPlayer, &LessonPlayer::changed, this, enable);
  enable();
}

void LessonMenu::beforeClosing(const std::function<void()>& then) {
  editor_ != nullptr ? editor_->beforeDiscarding(then) : then();
}

void LessonMenu::markFolder(const QString& lesson, const QString& folder) {
  Marks marks;
  try {
    marks = markWork(DataOrigin::file(toPath(lesson)), toPath(folder));
  } catch (const Error& error) {
    return workspace_.setProblem(toQt(error.what()));
  }
  const auto save = [this, marks](const QString& path) {
    try {
      saveAtomically(toPath(path), marks.csv);
      workspace_.setProblem({});
      emit workspace_.announced(
          tr("Marked %1 in %2").arg(toQt(counted(marks.students, "student")), path));
    } catch (const Error& error) {
      workspace_.setProblem(toQt(error.what()));
    }
  };
  showUnmarked(marks, parentWidget(), [this, save, students = marks.students] {
    if (students == 0)
      return workspace_.setProblem(tr("That folder holds no student's work on this lesson."));
    chooseFileToWrite(parentWidget(), tr("Save the marks"), tr("marks"), {{"CSV", ".csv"}}, save);
  });
}

}  // namespace bochner
