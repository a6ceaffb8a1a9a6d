#pragma once

#include <QLabel>
#include <QTableView>

#include "core/analyses/data_survey.h"
#include "ui/pages/row_list.h"
#include "ui/pages/rows_model.h"
#include "ui/plot/plot_set.h"
#include "ui/state/row_explainer.h"

namespace bochner {

/// The rows beside a decision map. Choosing a row rings its point and explains its prediction, and
/// clicking a point finds its row.
class RowsPage : public QWidget {
 public:
  RowsPage(Workspace& workspace, PlotSet& plots);
  ~RowsPage() override;

 private:
  std::optional<Figure> drawMap() const;

  void showExplanation();
  void pick(Point position);
  void follow();
  void showStatus(const DataSurvey* survey);
  void showChosenRow(bool scroll);

  Workspace& workspace_;
  PlotSet& plots_;
  RowsModel model_;
  QTableView* table_ = new QTableView;
  RowExplainer explainer_;
  PlotView* map_;
  PlotView* contributions_;
  RowList* neighbours_;
  QLabel* status_;
};

}  // namespace bochner
