#pragma once

#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>
#include <memory>
#include <string>

#include "ui/state/job_list.h"
#include "ui/state/job_runner.h"

namespace bochner {

/// Applies a saved model to a data file in the background, shows the first predictions, and saves
/// them all as CSV.
class ApplyDialog : public QDialog {
  Q_OBJECT

 public:
  ApplyDialog(const QString& modelFile, const QString& dataFile, JobList& jobs, QWidget* parent);

 private:
  void showPredictions();
  void save();

  QString dataFile_;
  std::shared_ptr<const std::string> csv_;
  QTableWidget* table_ = new QTableWidget;
  QLabel* message_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* save_ = new QPushButton(tr("&Save as CSV…"));
  JobRunner runner_;
};

}  // namespace bochner
