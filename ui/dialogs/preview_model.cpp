#include "ui/dialogs/preview_model.h"

#include <QApplication>
#include <QPalette>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

void PreviewModel::setReport(ImportReport report) {
  beginResetModel();
  report_ = std::move(report);
  endResetModel();
}

int PreviewModel::rowCount(const QModelIndex& /*parent*/) const {
  return static_cast<int>(report_.firstRows.size());
}

int PreviewModel::columnCount(const QModelIndex& /*parent*/) const {
  return static_cast<int>(std::min(std::ssize(report_.columns), ImportReport::kPreviewColumns));
}

QVariant PreviewModel::data(const QModelIndex& index, int role) const {
  const ColumnRole use = report_.columns[index.column()].role;
  const QPalette palette = QApplication::palette();
  if (role == Qt::DisplayRole)
    return toQt(report_.firstRows[index.row()][index.column()]).left(200);
  if (role == Qt::ForegroundRole && use == ColumnRole::Ignored)
    return palette.color(QPalette::Disabled, QPalette::Text);
  if (role == Qt::ForegroundRole && use == ColumnRole::Target) return palette.link();
  return {};
}

QVariant PreviewModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical)
    return QAbstractTableModel::headerData(section, orientation, role);
  const ColumnReport& column = report_.columns[section];
  if (role == Qt::DisplayRole) {
    return toQt(column.name).simplified() + '\n' + toQt(kRoleIds.at(static_cast<int>(column.role)));
  }
  if (role == Qt::ToolTipRole)
    return toolTipText((toQt(column.name) + '\n' + toQt(column.remark)).trimmed());
  return {};
}

}  // namespace bochner
