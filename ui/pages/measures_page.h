#pragma once

#include <QLabel>
#include <QTableWidget>

#include "ui/pages/row_list.h"

namespace bochner {

/// Every measure of each method on the test rows, beside the rows that one of them gets most wrong.
class MeasuresPage : public QWidget {
 public:
  explicit MeasuresPage(Workspace& workspace);

 private:
  void refresh();

  const Workspace& workspace_;
  std::shared_ptr<const AnalysisResult> shown_;
  QTableWidget* measures_ = new QTableWidget;
  QLabel* notes_;
  RowList* worst_;
};

}  // namespace bochner
