#pragma once

#include <QLabel>
#include <QTableView>

#include "ui/pages/rows_model.h"

namespace bochner {

/// A few of the data's rows under a caption. A click on one shows it on the Rows page.
class RowList : public QWidget {
 public:
  RowList(Workspace& workspace, const QString& name);
  ~RowList() override;

  /// The table may be null, if there are no rows.
  void setRows(const QString& caption, std::shared_ptr<const RowTable> table,
               const std::vector<RowPlace>& rows, const QStringList& headings = {});
  /// Makes it as tall as that many rows need.
  void fitRows(int count);

 private:
  RowsModel model_;
  QLabel* caption_;
  QTableView* table_ = new QTableView;
};

}  // namespace bochner
