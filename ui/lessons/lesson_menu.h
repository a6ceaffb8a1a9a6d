#pragma once

#include <QMenu>

#include "ui/widgets/file_dialogs.h"

namespace bochner {

class LessonEditor;
class LessonPlayer;
class Loader;
class Workspace;
class WorkspaceStore;

/// The bundled lessons by lecture, a lesson from a file, and writing, handing in and marking one.
class LessonMenu : public QMenu {
  Q_OBJECT

 public:
  /// The editor goes into the layout of `editorPlace`.
  LessonMenu(Workspace& workspace, const WorkspaceStore& store, Loader& loader,
             LessonPlayer& lessonPlayer, QWidget& editorPlace, QWidget& window);

  /// Asks about a lesson that is being written, and calls `then` unless the user would rather go
  /// on.
  void beforeClosing(const std::function<void()>& then);

 private:
  void markFolder(const QString& lesson, const QString& folder);

  Workspace& workspace_;
  LessonEditor* editor_ = nullptr;  ///< It is made when it is first needed.
};

std::vector<FileType> lessonType();

}  // namespace bochner
