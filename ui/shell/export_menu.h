#pragma once

#include <QMenu>
#include <QPointer>
#include <QTabWidget>
#include <filesystem>
#include <vector>

#include "core/figures/figure.h"
#include "ui/state/job_runner.h"

namespace bochner {

class ExportDialog;
class WorkspaceStore;
class PlotView;
class Workspace;
struct Fits;
struct Method;
struct SavedModel;

/// Everything that is taken away: plots, reports, models, predictions and the command line.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  /// Also gives each plot of the window a menu of its own.
  ExportMenu(Workspace& workspace, const WorkspaceStore& store, QTabWidget& tabs, QWidget& window);
  ~ExportMenu() override;

  /// Asks for the data.
  void applyModel(const QString& modelFile);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// The tab in sight as one figure, then each of its plots; nothing if it has none.
  std::vector<NamedSheet> sheetsInSight() const;
  ExportDialog* showDialog(const PlotView* chosen);
  void showPlotMenu(PlotView& plot, QPoint position);
  void copyImage(const NamedSheet& named);
  void listModels(QMenu& menu);
  void save(const std::shared_ptr<const Fits>& fits, const Method& method,
            const std::filesystem::path& path);
  void write(const SavedModel& saved, const std::filesystem::path& path);
  void exportReport();
  /// The workspace's file, if that holds the present work; otherwise empty.
  std::filesystem::path savedPath() const;
  void copyCommandLine();
  void present(QDialog* dialog);

  Workspace& workspace_;
  const WorkspaceStore& store_;
  QTabWidget& tabs_;
  QPointer<QDialog> dialog_;
  bool savesAsTested_ = false;
  JobRunner saver_{JobRunner::Priority::Reading};
  JobRunner reporter_{JobRunner::Priority::Background};
};

}  // namespace bochner
