#pragma once

#include <QAction>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

#include "ui/state/job_list.h"
#include "ui/state/trainer.h"

namespace bochner {

/// What the background work is doing, with its progress and Cancel, and the pointer's read-out.
class StatusBar : public QStatusBar {
 public:
  StatusBar(const Trainer& trainer, const JobList& jobs, QAction& cancel, QAction& train);

  void setReadOut(const QString& text) { readOut_->setText(text); }

 private:
  void showOutlook();
  void refresh();

  const Trainer& trainer_;
  const JobList& jobs_;
  QLabel* state_;
  QLabel* outlook_;
  QLabel* readOut_;
  QProgressBar* progress_ = new QProgressBar;
  QWidget* cancel_;
  QWidget* train_;
  QTimer slow_;
  QTimer due_;
};

}  // namespace bochner
