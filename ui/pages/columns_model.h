#pragma once

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

#include "core/analyses/data_survey.h"
#include "ui/state/workspace.h"

namespace bochner {

/// A row for each column of the data. While a file's survey is made again with other roles, the
/// earlier one stays, so that the table keeps its place; but the roles are always the present ones.
class ColumnsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Field { kName, kType, kRole, kHistogram, kValues, kMissing, kNotes, kFields };

  explicit ColumnsModel(const Workspace& workspace) : workspace_(workspace) {}

  /// Takes the workspace's survey, if it has one.
  void follow();

  /// Null while there is none of this data.
  const DataSurvey* survey() const { return survey_.get(); }
  const ColumnProfile& profileAt(int row) const { return survey_->profiles->columns.at(row); }
  ColumnProfile::Role roleAt(int row) const;
  /// Whether the columns are a file's, whose roles can be changed.
  bool isEditable() const { return workspace_.document().source.import() != nullptr; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

 signals:
  /// A column's box was clicked.
  void toggled(int row, bool included);

 private:
  std::string textAt(int row, int field) const;

  const Workspace& workspace_;
  std::shared_ptr<const DataSurvey> survey_;
};

/// Draws a column's histogram in its cell.
class HistogramDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
};

}  // namespace bochner
