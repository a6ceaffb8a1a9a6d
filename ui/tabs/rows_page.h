#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "core/analyses/data_survey.h"
#include "ui/plot/plot_set.h"
#include "ui/tabs/rows_model.h"

namespace bochner {

/// The rows beside a decision map. Choosing a row rings its point, and clicking a point finds its
/// row.
class RowsPage : public QWidget {
 public:
  RowsPage(Workspace& workspace, PlotSet& plots, QAction& train);
  ~RowsPage() override;

 private:
  std::optional<Figure> drawMap() const;
  void pick(Point position);
  void follow();
  void showPredictor(const DataSurvey* survey);
  void showChosenRow(bool scroll);

  Workspace& workspace_;
  PlotSet& plots_;
  RowsModel model_;
  QTableView* table_ = new QTableView;
  PlotView* map_;
  QComboBox* predictor_;
  QLabel* status_;
  QPushButton* train_;
};

}  // namespace bochner
