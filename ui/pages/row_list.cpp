#include "ui/pages/row_list.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {

RowList::RowList(Workspace& workspace, const QString& name)
    : model_(workspace), caption_(noteLabel()) {
  table_->setObjectName(name);
  table_->setModel(&model_);
  makeCompact(*table_);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->horizontalHeader()->setResizeContentsPrecision(20);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(caption_);
  layout->addWidget(table_, 1);

  for (const auto signal : {&QTableView::clicked, &QTableView::activated}) {
    connect(table_, signal, this, [this, &workspace](const QModelIndex& index) {
      const SharedResult& result = workspace.result();
      if (index.row() >= model_.rowCount({}) || !result ||
          result->data != model_.table()->prepared())
        return;
      workspace.chooseRow(model_.placeAt(index.row()));
      workspace.showPage(pageOf("rows"));
    });
  }
}

RowList::~RowList() {
  table_->setModel(nullptr);
}

void RowList::setRows(const QString& caption, std::shared_ptr<const RowTable> table,
                      const std::vector<RowPlace>& rows, const QStringList& headings) {
  constexpr int kMostFitted = 60;
  caption_->setText(caption);
  model_.showOnly(std::move(table), rows, headings);
  table_->verticalHeader()->setVisible(!headings.isEmpty());
  table_->setColumnHidden(RowTable::kSplit, true);
  for (int j = 0; j < std::min(model_.columnCount({}), kMostFitted); ++j)
    table_->resizeColumnToContents(j);
}

void RowList::fitRows(int count) {
  table_->setFixedHeight((count + 1) * table_->verticalHeader()->defaultSectionSize() +
                         table_->horizontalScrollBar()->sizeHint().height() + 6);
}

}  // namespace bochner
