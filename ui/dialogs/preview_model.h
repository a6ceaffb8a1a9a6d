#pragma once

#include <QAbstractTableModel>

#include "core/io/cells/import_options.h"

namespace bochner {

/// The first rows of a file as they were read, under each column's name and role.
class PreviewModel : public QAbstractTableModel {
 public:
  const ImportReport& report() const { return report_; }
  void setReport(ImportReport report);

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  ImportReport report_;
};

}  // namespace bochner
