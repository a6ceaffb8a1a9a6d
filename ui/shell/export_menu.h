#pragma once

#include <QMenu>
#include <QPointer>

#include "ui/dialogs/export_dialog.h"
#include "ui/pages/plot_board.h"
#include "ui/state/job_runner.h"

namespace bochner {

class WorkspaceStore;
struct SavedModel;

/// Everything that is taken away: plots, reports, models, predictions and the command line.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  ExportMenu(Workspace& workspace, const WorkspaceStore& store, const Advisor& advisor,
             const PlotBoard& board, QAction& exportPage, QWidget& window);
  ~ExportMenu() override;

  /// Asks for the data.
  void applyModel(const QString& modelFile);
  /// Opens the export dialog on one plot, which need not be among those of the page.
  void exportPlot(const PlotView& plot);
  NamedSheet sheetOf(const PlotView& plot) const;
  void copyImage(const NamedSheet& named);

 private:
  /// The page as one figure, then each plot that has several figures, and then each figure. It is
  /// empty if the page has none.
  std::vector<ExportDialog::Choice> choicesInSight() const;
  ExportDialog* showDialog(const std::vector<ExportDialog::Choice>& choices, Index chosen = 0);
  void listModels(QMenu& menu);
  void save(const Method& method, const std::filesystem::path& path);
  void write(const SavedModel& saved, const std::filesystem::path& path);
  void exportReport(const std::filesystem::path& path);
  /// The workspace's file, if that holds the present work; otherwise empty.
  std::filesystem::path savedPath() const;
  QString dataName() const;
  void copyCommandLine();
  void present(QDialog* dialog);

  Workspace& workspace_;
  const WorkspaceStore& store_;
  const Advisor& advisor_;
  const PlotBoard& board_;
  QPointer<QDialog> dialog_;
  bool savesAsTested_ = false;
  JobRunner saver_{JobRunner::Priority::Reading};
  JobRunner reporter_{JobRunner::Priority::Background};
};

}  // namespace bochner
