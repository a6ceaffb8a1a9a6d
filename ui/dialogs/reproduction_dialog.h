#pragma once

#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>
#include <array>

#include "core/experiments/reproduction.h"
#include "ui/plot/plot_view.h"
#include "ui/state/job_list.h"
#include "ui/state/job_runner.h"

namespace bochner {

/// Reproduces the paper's Table 1 and Figure 3 from the data sets in a folder, filling them in as
/// it goes. Cancel keeps what is done.
class ReproductionDialog : public QDialog {
  Q_OBJECT

 public:
  ReproductionDialog(const QString& folder, const Theme& theme, JobList& jobs, QWidget* parent);

 private:
  void showResults(const Reproduction& reproduction);
  void finish(const QString& state);

  const Theme& theme_;
  QTableWidget* table_ = new QTableWidget;
  QPlainTextEdit* remarks_ = new QPlainTextEdit;
  std::array<PlotView*, 3> plots_{};
  QLabel* state_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* cancel_ = new QPushButton(tr("Cancel"));
  JobRunner runner_;
};

}  // namespace bochner
