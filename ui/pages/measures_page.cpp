#include "ui/pages/measures_page.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "core/explain/error_explanation.h"
#include "core/figures/measure_table.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/plot_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

MeasuresPage::MeasuresPage(Workspace& workspace)
    : workspace_(workspace), notes_(noteLabel()), worst_(new RowList(workspace, "worst-rows")) {
  measures_->setObjectName("measures");
  measures_->setAccessibleName(tr("Measures on the test rows"));
  makeCompact(*measures_);
  measures_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  measures_->setSelectionMode(QAbstractItemView::NoSelection);
  measures_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  notes_->setObjectName("undefined-measures");
  worst_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  QLabel* caption = noteLabel();
  caption->setText(tr("Measures on the test rows:"));
  auto* left = new QVBoxLayout;
  left->setSpacing(2);
  left->addWidget(caption);
  left->addWidget(measures_, 1);
  left->addWidget(notes_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(4, 4, 0, 4);
  layout->setSpacing(10);
  layout->addLayout(left, 2);
  layout->addWidget(worst_, 1);
  followWorkspace(workspace, this, [this] { refresh(); });
}

void MeasuresPage::refresh() {
  const auto found = workspace_.resultAs<ErrorExplanation>();
  setEnabled(workspace_.isCurrent(analyses::kErrors));
  if (std::exchange(shown_, found) == found) return;
  if (!found || !found->isPossible()) {
    measures_->setRowCount(0);
    notes_->clear();
    return worst_->setRows({}, nullptr, {});
  }
  const MeasureTable table = measureTable(*found, found->measures);
  fillTable(*measures_, table.cells);
  for (int i = 0; i < measures_->rowCount(); ++i) {
    for (int j = 1; j < measures_->columnCount(); ++j)
      measures_->item(i, j)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
  }
  std::vector<std::string> notes = table.notes;
  if (!found->whyUncalibrated.empty())
    notes.push_back("There is no log loss. " + found->whyUncalibrated);
  setNote(notes_, toQt(join(notes, " ")));
  const QString owner = toQt(found->inspected().method->name);
  worst_->setRows(found->worst.empty() ? tr("%1 gets every test row right.").arg(owner)
                                       : tr("%1's worst rows. Click one to see why.").arg(owner),
                  found->rows, found->worst);
}

}  // namespace bochner
