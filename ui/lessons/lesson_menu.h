#pragma once

#include <QMenu>

namespace bochner {

class LessonPlayer;
class Workspace;

/// The bundled lessons, a lesson from a file, and adding the present state to one.
class LessonMenu : public QMenu {
  Q_OBJECT

 public:
  LessonMenu(Workspace& workspace, LessonPlayer& lessonPlayer, QWidget& window);

 private:
  void addStep();

  Workspace& workspace_;
  QString lastFile_;
};

}  // namespace bochner
