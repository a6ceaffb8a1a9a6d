#pragma once

#include <QMainWindow>

#include "ui/state/loader.h"
#include "ui/state/trainer.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Wires the workspace, the background work, the menus and the panels together.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  Trainer& trainer() { return trainer_; }
  Loader& loader() { return loader_; }

 private:
  QAction* addFileMenu();
  QAction* addEditMenu();
  void addTrainingMenu();
  void addViewMenu();
  void addHelpMenu();
  void chooseFile();
  void followTheme();

  Workspace workspace_;
  Trainer trainer_{workspace_};
  Loader loader_{workspace_};
  std::optional<bool> dark_;
};

}  // namespace bochner
