#pragma once

#include <QMenu>
#include <QPointer>

#include "ui/state/loader.h"

namespace bochner {

class WorkspaceStore;

/// Opening data and workspaces, saving, the recent files, and the way to the import dialog.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  FileMenu(Workspace& workspace, Loader& loader, WorkspaceStore& store, QWidget& window);
  ~FileMenu() override;

  QAction& openAction() const { return *open_; }
  QAction& optionsAction() const { return *options_; }

 private:
  void addSaving();
  void openTestFile();
  void showOptions(const Import& import, const DataSettings& settings);
  void listRecentFiles(QMenu& menu);
  void followDocument();

  Workspace& workspace_;
  Loader& loader_;
  WorkspaceStore& store_;
  QAction* open_;
  QAction* openTest_;
  QAction* options_;
  QPointer<QWidget> dialog_;
  std::weak_ptr<const Import> remembered_;
};

}  // namespace bochner
