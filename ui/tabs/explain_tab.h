#pragma once

#include <QTableWidget>

#include "core/figures/threshold_figures.h"
#include "ui/state/stroke.h"
#include "ui/tabs/row_list.h"
#include "ui/tabs/sheet_tab.h"

namespace bochner {

/// Which columns matter, where the model errs, and how sure it is.
class ExplainTab : public SheetTab {
 public:
  ExplainTab(Workspace& workspace, QAction& train);

 private:
  QWidget* errorTables();
  void showErrors();
  void chooseColumnAt(Point position);
  void dragThreshold(ThresholdPlot plot, const Stroke& stroke);

  Workspace& workspace_;
  QWidget* errors_ = nullptr;
  QTableWidget* measures_ = new QTableWidget;
  QLabel* undefined_;
  RowList* worst_;
};

}  // namespace bochner
