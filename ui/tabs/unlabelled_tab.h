#pragma once

#include <QLabel>
#include <QPushButton>
#include <QWidget>

#include "ui/plot/sheet_view.h"

namespace bochner {

class Workspace;

/// Kernel PCA, kernel k-means and semi-supervised learning, each beside its exact form.
class UnlabelledTab : public QWidget {
  Q_OBJECT

 public:
  UnlabelledTab(Workspace& workspace, QAction& train);

  const PlotSet& plots() const { return plots_; }

 private:
  void showResult();

  const Workspace& workspace_;
  PlotSet plots_;
  SheetView* sheet_;
  QLabel* refusals_;
  QPushButton* train_;
};

}  // namespace bochner
