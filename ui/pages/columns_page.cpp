#include "ui/pages/columns_page.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "core/figures/data_figures.h"
#include "core/io/cells/import_report.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

ColumnsPage::ColumnsPage(Workspace& workspace, Loader& loader, PlotSet& plots)
    : workspace_(workspace), loader_(loader), plots_(plots), model_(workspace) {
  table_->setObjectName("columns");
  table_->setAccessibleName(tr("Columns"));
  table_->setModel(&model_);
  makeCompact(*table_);
  table_->setItemDelegateForColumn(ColumnsModel::kHistogram, new HistogramDelegate(table_));
  table_->horizontalHeader()->setMaximumSectionSize(-1);
  table_->horizontalHeader()->setStretchLastSection(true);
  for (int field = 0; const int characters : {21, 10, 9, 14, 19, 9})
    table_->setColumnWidth(field++, characters * fontMetrics().averageCharWidth());

  explanation_->setObjectName("column-explanation");
  explanation_->setReadOnly(true);
  explanation_->setFrameShape(QFrame::NoFrame);
  explanation_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* remedies = new QHBoxLayout;
  for (std::size_t k = 0; k < remedyButtons_.size(); ++k) {
    remedies->addWidget(remedyButtons_.at(k));
    remedyButtons_.at(k)->setObjectName(QString("column-remedy-%1").arg(k));
    connect(remedyButtons_.at(k), &QPushButton::clicked, this,
            [this, k] { loader_.apply(Remedy(remedies_.at(k))); });
  }
  remedies->addStretch();
  auto* words = new QVBoxLayout;
  words->setContentsMargins(8, 8, 4, 4);
  words->addWidget(explanation_, 1);
  words->addLayout(remedies);
  auto* below = new QHBoxLayout;
  histogram_ = plots.add(
      "column-histogram",
      [this] {
        const std::optional<int> row = currentRow();
        return row ? columnFigure(*model_.survey(), model_.profileAt(*row)) : Figure();
      },
      [&workspace] { return workspace.isCurrent(analyses::kColumns); });
  below->addWidget(histogram_, 1);
  below->addLayout(words, 1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 0, 0, 0);
  layout->addWidget(table_, 3);
  layout->addLayout(makeButtons());
  layout->addLayout(below, 2);

  // A box that is clicked within a selection stands for all of it.
  connect(&model_, &ColumnsModel::toggled, this, [this](int row, bool included) {
    include(table_->selectionModel()->isRowSelected(row) ? chosenRows() : std::vector{row},
            included);
  });
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &ColumnsPage::refresh);
  for (const auto signal : {&Workspace::resultChanged, &Workspace::documentChanged}) {
    connect(&workspace, signal, this, [this] {
      model_.follow();
      refresh();
    });
  }
  model_.follow();
  refresh();
}

ColumnsPage::~ColumnsPage() {
  table_->selectionModel()->disconnect(this);
  table_->setModel(nullptr);
}

QLayout* ColumnsPage::makeButtons() {
  QLabel* hint = noteLabel();
  hint->setText(tr("Choose several columns with Shift or Ctrl."));
  include_->setObjectName("include-columns");
  leaveOut_->setObjectName("leave-out-columns");
  predict_->setObjectName("predict-column");
  type_->setObjectName("column-type");
  connect(include_, &QPushButton::clicked, this, [this] { include(chosenRows(), true); });
  connect(leaveOut_, &QPushButton::clicked, this, [this] { include(chosenRows(), false); });
  connect(predict_, &QPushButton::clicked, this,
          [this] { loader_.predict(model_.profileAt(chosenRows().at(0)).column->name); });
  connect(type_, &QPushButton::clicked, this, &ColumnsPage::switchType);
  return row({hint, include_, leaveOut_, type_, predict_});
}

std::vector<int> ColumnsPage::chosenRows() const {
  std::vector<int> rows;
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) {
      if (model_.roleAt(row) != ColumnProfile::Role::Target) rows.push_back(row);
    }
  }
  return rows;
}

/// Until one is chosen, it is the target's.
std::optional<int> ColumnsPage::currentRow() const {
  if (model_.survey() == nullptr) return std::nullopt;
  if (table_->selectionModel()->hasSelection()) return std::max(table_->currentIndex().row(), 0);
  for (int row = 0; row < model_.rowCount({}); ++row) {
    if (model_.profileAt(row).role == ColumnProfile::Role::Target) return row;
  }
  return 0;
}

void ColumnsPage::include(const std::vector<int>& rows, bool included) {
  const std::shared_ptr<const ImportReport> report = workspace_.document().source.report();
  const QString what = rows.size() == 1 ? toQt(inQuotes(report->columns.at(rows[0]).name))
                                        : toQt(counted(std::ssize(rows), "column"));
  loader_.amend((included ? tr("Include %1") : tr("Leave out %1")).arg(what),
                [&](ImportOptions& options) {
                  for (const int row : rows) {
                    const ColumnReport& column = report->columns.at(row);
                    options.roles[column.name] = !included          ? ColumnRole::Ignored
                                                 : column.isInput() ? column.role
                                                                    : column.roleIfInput;
                  }
                });
}

void ColumnsPage::switchType() {
  const std::vector<int> rows = chosenRows();
  const ColumnRole role = model_.profileAt(rows.at(0)).column->categorical() ? ColumnRole::Number
                                                                             : ColumnRole::Category;
  loader_.amend(type_->text(), [&](ImportOptions& options) {
    for (const int row : rows) options.roles[model_.profileAt(row).column->name] = role;
  });
}

/// Also gathers the remedies that go with the words.
std::string ColumnsPage::explain(int row) {
  const ColumnProfile& profile = model_.profileAt(row);
  const Column& column = *profile.column;
  std::vector<std::string> lines;
  for (const Doubt& doubt : model_.survey()->doubtsAbout(column)) {
    lines.push_back(doubt.text);
    if (doubt.remedy)
      remedies_.push_back(doubt.remedy->key == "ignore"
                              ? Remedy{"Leave it out", "ignore", column.name}
                              : *doubt.remedy);
  }
  remedies_.insert(remedies_.end(), column.remedies.begin(), column.remedies.end());
  if (profile.role == ColumnProfile::Role::LeftOut)
    lines.push_back(column.remark.empty() ? "You have left it out."
                                          : "It is left out: " + column.remark + ".");
  // The file's other notes follow, as the sidebar has room for few of them.
  for (const Message& note : model_.survey()->data->notes) {
    const std::string prefix = model_.survey()->data->name + ": ";
    lines.push_back("• " + note.text().substr(note.text().starts_with(prefix) ? prefix.size() : 0));
  }
  return join(lines, "\n");
}

void ColumnsPage::refresh() {
  if (!workspace_.shows("data")) return;
  const std::vector<int> rows = model_.isEditable() ? chosenRows() : std::vector<int>();
  const auto anyIs = [&](ColumnProfile::Role role) {
    return std::any_of(rows.begin(), rows.end(),
                       [&](int row) { return model_.roleAt(row) == role; });
  };
  include_->setEnabled(anyIs(ColumnProfile::Role::LeftOut));
  leaveOut_->setEnabled(anyIs(ColumnProfile::Role::Input));
  predict_->setEnabled(rows.size() == 1);
  type_->setEnabled(!rows.empty());
  type_->setText(!rows.empty() && model_.profileAt(rows[0]).column->categorical()
                     ? tr("Read as numbers")
                     : tr("Read as categories"));

  remedies_.clear();
  const std::optional<int> row = currentRow();
  explanation_->setPlainText(row ? toQt(explain(*row)) : QString());
  for (std::size_t k = 0; k < remedyButtons_.size(); ++k) {
    remedyButtons_.at(k)->setVisible(k < remedies_.size());
    if (k < remedies_.size()) remedyButtons_.at(k)->setText(buttonText(remedies_[k].label));
  }
  plots_.refresh(histogram_);
}

}  // namespace bochner
