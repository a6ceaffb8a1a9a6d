#pragma once

#include <QMainWindow>
#include <memory>

#include "ui/shell/file_menu.h"
#include "ui/state/animator.h"
#include "ui/state/drawing.h"
#include "ui/state/loader.h"
#include "ui/state/trainer.h"
#include "ui/state/workspace.h"

namespace bochner {

class Advisor;
class ExportMenu;
class LessonMenu;
class Manual;
class PageArea;
class PlotMenu;
class WorkspaceStore;
class Pinboard;
class Presenter;
class Sweeper;
class LessonPlayer;

/// Wires the workspace, the background work, the menus and the panels together.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  Trainer& trainer() { return trainer_; }
  Loader& loader() { return loader_; }
  Sweeper& sweeper() { return *sweeper_; }
  Pinboard& pins() { return *pins_; }
  Advisor& advisor() { return *advisor_; }

  WorkspaceStore& store() { return *store_; }
  LessonPlayer& lessonPlayer() { return *lessonPlayer_; }
  Animator& animator() { return animator_; }
  Drawing& drawing() { return drawing_; }
  Presenter& presenter() { return *presenter_; }
  ExportMenu& exportMenu() { return *exports_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  QAction* addEditMenu();
  void addTrainingMenu();
  void reproducePaper(const QString& folder);
  void addViewMenu(PageArea& pages, PlotMenu& plots, Presenter& presenter);
  void addHelpMenu();

  void showManual(const QString& page, const QString& heading);
  void followTheme();

  Workspace workspace_;
  Trainer trainer_{workspace_};
  Loader loader_{workspace_};
  Drawing drawing_{workspace_};
  Animator animator_{workspace_};
  std::unique_ptr<Sweeper> sweeper_;
  std::unique_ptr<Pinboard> pins_;
  std::unique_ptr<Advisor> advisor_;
  std::unique_ptr<WorkspaceStore> store_;
  std::unique_ptr<LessonPlayer> lessonPlayer_;
  FileMenu* files_;
  LessonMenu* lessons_ = nullptr;
  ExportMenu* exports_ = nullptr;
  Presenter* presenter_ = nullptr;
  Manual* manual_ = nullptr;  ///< It is made when it is first needed.
  QWidgetList columns_;
  QAction* pin_ = nullptr;
  QAction* train_ = nullptr;
  QAction* tune_ = nullptr;
  QAction* findBest_ = nullptr;
  QAction* fitByEvidence_ = nullptr;
  QAction* reproduce_ = nullptr;
  std::optional<bool> dark_;
  /// Whether the user has said what is to become of unsaved work, so that the window may close.
  bool mayClose_ = false;
};

}  // namespace bochner
