#pragma once

#include <QAbstractTableModel>

#include "core/analyses/row_table.h"
#include "ui/state/workspace.h"

namespace bochner {

/// A RowTable in the order of one of its columns. Only the cells in sight are ever put into words.
class RowsModel : public QAbstractTableModel {
 public:
  explicit RowsModel(const Workspace& workspace) : workspace_(workspace) {}

  const RowTable* table() const { return table_.get(); }

  /// Keeps the order's column, if the rows are the same. The table may be null.
  void setTable(std::shared_ptr<const RowTable> table);

  /// Shows only those rows, in that order, each under its heading if there are any.
  void showOnly(std::shared_ptr<const RowTable> table, const std::vector<RowPlace>& rows,
                const QStringList& headings = {});
  /// Stale predictions are greyed.
  void setStale(bool stale);

  RowPlace placeAt(int row) const { return table_->placeOf(order_.at(row)); }
  int rowAt(RowPlace place) const;

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  void sort(int column, Qt::SortOrder order) override;

 private:
  void putInOrder();

  const Workspace& workspace_;
  std::shared_ptr<const RowTable> table_;
  std::vector<Index> order_;
  QStringList headings_;
  int sortedColumn_ = -1;
  bool descending_ = false;
  bool stale_ = false;
};

}  // namespace bochner
