#pragma once

#include <QLabel>
#include <QPushButton>

#include "ui/plot/plot_set.h"

namespace bochner {

/// Time, memory and test error against the number of rows, and error against time.
class ScaleTab : public QWidget {
  Q_OBJECT

 public:
  ScaleTab(const Workspace& workspace, QAction& train, QAction& reproduce);

  const PlotSet& plots() const { return plots_; }

 private:
  void showWhatWaits();

  const Workspace& workspace_;
  PlotSet plots_;
  QLabel* waiting_;
  QPushButton* train_;
};

}  // namespace bochner
