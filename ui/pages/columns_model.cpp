#include "ui/pages/columns_model.h"

#include <QPainter>

#include "core/base/text.h"
#include "core/io/cells/import_report.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/theme.h"
#include "ui/widgets/widgets.h"

namespace bochner {

void ColumnsModel::follow() {
  const DataSource& source = workspace_.document().source;
  const auto applies = [&](const std::shared_ptr<const DataSurvey>& survey) {
    return survey &&
           (source.table() ? survey->source.table() == source.table()
                           : survey->source == source && workspace_.isCurrent(analyses::kColumns));
  };
  std::shared_ptr<const DataSurvey> next = workspace_.resultAs<DataSurvey>();
  if (!applies(next)) next = applies(survey_) ? survey_ : nullptr;
  if (next && survey_ && next->profiles->columns.size() == survey_->profiles->columns.size()) {
    survey_ = next;
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, kFields - 1));
  } else if (next != survey_) {
    beginResetModel();
    survey_ = next;
    endResetModel();
  }
}

ColumnProfile::Role ColumnsModel::roleAt(int row) const {
  using Role = ColumnProfile::Role;
  const DataSource& source = workspace_.document().source;
  if (!source.table() || source.table() != survey_->source.table()) return profileAt(row).role;
  const ColumnReport& column = source.report()->columns.at(row);
  return column.isInput()                    ? Role::Input
         : column.role == ColumnRole::Target ? Role::Target
                                             : Role::LeftOut;
}

int ColumnsModel::rowCount(const QModelIndex& parent) const {
  return survey_ && !parent.isValid() ? static_cast<int>(survey_->profiles->columns.size()) : 0;
}

int ColumnsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : kFields;
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
  return QStringList{tr("Column"), tr("Type"),    tr("Role"), tr("Histogram"),
                     tr("Values"), tr("Missing"), tr("Notes")}
      .at(section);
}

std::string ColumnsModel::textAt(int row, int field) const {
  const ColumnProfile& profile = profileAt(row);
  switch (field) {
    case kName:
      return onOneLine(profile.column->name);
    case kType:
      return std::string(profile.typeName());
    case kRole:
      return std::string(ColumnProfile{.role = roleAt(row)}.roleName());
    case kValues:
      return profile.describeValues();
    case kMissing:
      return profile.missing > 0 ? formatCount(profile.missing) : "";
    case kNotes: {
      std::vector<std::string> notes;
      for (const Doubt& doubt : survey_->doubtsAbout(*profile.column))
        notes.push_back("⚠ " + doubt.brief);
      if (!profile.column->remark.empty()) notes.push_back(profile.column->remark);
      return join(notes, "; ");
    }
    default:
      return {};
  }
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const {
  const int field = index.column();
  const ColumnProfile::Role use = roleAt(index.row());
  if (role == Qt::DisplayRole) return toQt(textAt(index.row(), field));
  if (role == Qt::ToolTipRole && (field == kName || field >= kValues) &&
      !textAt(index.row(), field).empty())
    return toolTipText(toQt(textAt(index.row(), field)));
  if (role == Qt::CheckStateRole && field == kName && isEditable())
    return use == ColumnProfile::Role::LeftOut ? Qt::Unchecked : Qt::Checked;
  if (role == Qt::TextAlignmentRole && field == kMissing)
    return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
  if (role != Qt::ForegroundRole) return {};
  const Theme& theme = Theme::of(workspace_.appearance().dark);
  if (field == kNotes && !survey_->doubtsAbout(*profileAt(index.row()).column).empty())
    return theme.alert;
  return use == ColumnProfile::Role::Target  ? theme.accent
         : use == ColumnProfile::Role::Input ? theme.text
                                             : theme.muted;
}

Qt::ItemFlags ColumnsModel::flags(const QModelIndex& index) const {
  const bool checkable = index.isValid() && index.column() == kName && isEditable() &&
                         roleAt(index.row()) != ColumnProfile::Role::Target;
  return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, checkable);
}

bool ColumnsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
  if (role == Qt::CheckStateRole) emit toggled(index.row(), value.toInt() == Qt::Checked);
  return role == Qt::CheckStateRole;
}

void HistogramDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const {
  QStyledItemDelegate::paint(painter, option, index);
  const std::vector<Index>& counts =
      static_cast<const ColumnsModel*>(index.model())->profileAt(index.row()).histogram.counts;
  if (counts.empty()) return;
  QColor colour = option.state.testFlag(QStyle::State_Selected)
                      ? option.palette.highlightedText().color()
                      : index.data(Qt::ForegroundRole).value<QColor>();
  colour.setAlphaF(0.7F);
  const QRect room = option.rect.adjusted(4, 3, -4, -2);
  const auto most = static_cast<double>(*std::max_element(counts.begin(), counts.end()));
  const auto edge = [&](std::size_t k) {
    return room.left() +
           static_cast<int>(k * room.width() / std::max<std::size_t>(counts.size(), 5));
  };
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const auto height =
        static_cast<int>(std::ceil(room.height() * static_cast<double>(counts[k]) / most));
    painter->fillRect(edge(k), room.bottom() + 1 - height, std::max(edge(k + 1) - edge(k) - 1, 1),
                      height, colour);
  }
}

}  // namespace bochner
