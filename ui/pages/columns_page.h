#pragma once

#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

#include "ui/pages/columns_model.h"
#include "ui/plot/plot_set.h"
#include "ui/state/loader.h"

namespace bochner {

/// The data's columns, and under them the histogram and the warnings of the current one.
class ColumnsPage : public QWidget {
 public:
  ColumnsPage(Workspace& workspace, Loader& loader, PlotSet& plots);
  ~ColumnsPage() override;

 private:
  QLayout* makeButtons();
  /// The selected rows, but for the target's.
  std::vector<int> chosenRows() const;
  /// Absent while there are no columns.
  std::optional<int> currentRow() const;
  void include(const std::vector<int>& rows, bool included);
  void switchType();
  void refresh();
  std::string explain(int row);

  Workspace& workspace_;
  Loader& loader_;
  PlotSet& plots_;
  ColumnsModel model_;
  QTableView* table_ = new QTableView;
  PlotView* histogram_ = nullptr;
  QPlainTextEdit* explanation_ = new QPlainTextEdit;

  std::array<QPushButton*, 2> remedyButtons_{new QPushButton, new QPushButton};
  std::vector<Remedy> remedies_;
  QPushButton* include_ = new QPushButton(tr("Include"));
  QPushButton* leaveOut_ = new QPushButton(tr("Leave out"));
  QPushButton* predict_ = new QPushButton(tr("Predict this"));
  QPushButton* type_ = new QPushButton;
};

}  // namespace bochner
