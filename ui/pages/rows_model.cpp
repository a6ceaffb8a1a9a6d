#include "ui/pages/rows_model.h"

#include <numeric>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/theme.h"

namespace bochner {
namespace {

bool dependsOnFit(int column) {
  return column == RowTable::kPrediction || column == RowTable::kError;
}

}  // namespace

void RowsModel::setTable(std::shared_ptr<const RowTable> table) {
  if (table == table_) return;
  const bool sameRows = table && table_ && table->prepared() == table_->prepared();
  if (!sameRows) beginResetModel();
  table_ = std::move(table);
  if (!sameRows) sortedColumn_ = -1;
  if (!sameRows || dependsOnFit(sortedColumn_)) putInOrder();
  if (!sameRows) return endResetModel();
  emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
}

void RowsModel::showOnly(std::shared_ptr<const RowTable> table, const std::vector<RowPlace>& rows,
                         const QStringList& headings) {
  beginResetModel();
  table_ = std::move(table);
  headings_ = headings;
  order_.resize(rows.size());
  std::transform(rows.begin(), rows.end(), order_.begin(),
                 [this](RowPlace row) { return table_->rowAt(row); });
  endResetModel();
}

void RowsModel::setStale(bool stale) {
  if (std::exchange(stale_, stale) != stale && !order_.empty())
    emit dataChanged(index(0, RowTable::kPrediction), index(rowCount({}) - 1, RowTable::kError));
}

void RowsModel::putInOrder() {
  order_.resize(table_ ? table_->rows() : 0);
  std::iota(order_.begin(), order_.end(), 0);
  if (table_ && sortedColumn_ >= 0) order_ = table_->sortedBy(sortedColumn_, descending_);
}

void RowsModel::sort(int column, Qt::SortOrder order) {
  if (!table_) return;
  sortedColumn_ = column;
  descending_ = order == Qt::DescendingOrder;
  putInOrder();
  emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
}

int RowsModel::rowAt(RowPlace place) const {
  return static_cast<int>(std::find(order_.begin(), order_.end(), table_->rowAt(place)) -
                          order_.begin());
}

int RowsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
  return table_ && !parent.isValid() ? static_cast<int>(table_->width()) : 0;
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole) return {};
  return orientation == Qt::Horizontal ? toQt(onOneLine(table_->heading(section)))
                                       : headings_.value(section);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
  constexpr int kDigits = 4;
  const Index row = order_.at(index.row());
  const int column = index.column();
  if (role == Qt::DisplayRole) return toQt(onOneLine(table_->text(row, column, kDigits)));
  if (role == Qt::TextAlignmentRole)
    return QVariant::fromValue((table_->holdsText(column) ? Qt::AlignLeft : Qt::AlignRight) |
                               Qt::AlignVCenter);
  const Theme& theme = Theme::of(workspace_.appearance().dark);
  if (role == Qt::BackgroundRole && column < RowTable::kFields) return theme.panel;
  if (role != Qt::ForegroundRole || !dependsOnFit(column)) return {};
  return stale_                                                ? theme.border
         : table_->holdsText(column) && table_->error(row) > 0 ? theme.alert
                                                               : theme.text;
}

}  // namespace bochner
