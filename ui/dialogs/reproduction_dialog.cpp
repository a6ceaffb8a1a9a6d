#include "ui/dialogs/reproduction_dialog.h"

#include <QAbstractItemView>
#include <QHeaderView>
#include <QScrollBar>
#include <QSize>
#include <QSizePolicy>
#include <QTabWidget>
#include <QTableWidgetItem>
#include <QVBoxLayout>

#include "core/figures/paper_results.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/paper_folder.h"
#include "ui/widgets/widgets.h"

namespace bochner {

ReproductionDialog::ReproductionDialog(const QString& folder, const Theme& theme, JobList& jobs,
                                       QWidget* parent)
    : QDialog(parent), theme_(theme), state_(plainLabel(tr("Starting…"))) {
  setWindowTitle(tr("Rahimi and Recht (2007), reproduced"));
  state_->setObjectName("reproduction-state");
  state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table_->horizontalHeader()->setMinimumSectionSize(
      fontMetrics().horizontalAdvance("00.00 ± 0.00%, 000 ms  "));
  remarks_->setReadOnly(true);
  progress_->setTextVisible(false);

  auto* tablePage = new QWidget;
  auto* stack = new QVBoxLayout(tablePage);
  stack->addWidget(table_, 3);
  stack->addWidget(remarks_, 2);
  auto* figurePage = new QWidget;
  auto* sides = new QHBoxLayout(figurePage);
  for (PlotView*& plot : plots_) sides->addWidget(plot = new PlotView, 1);
  plots_[0]->show({.subtitle = "It is drawn once Forest Cover has been binned."}, theme);
  auto* pages = new QTabWidget;
  pages->addTab(tablePage, tr("Table 1"));
  pages->addTab(figurePage, tr("Figure 3"));
  auto* close = new QPushButton(tr("Close"));
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(pages, 1);
  layout->addLayout(row({state_, progress_, cancel_, close}));
  resize(QSize(1180, 640).boundedTo(parent->size()));

  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(cancel_, &QPushButton::clicked, this, [this] {
    runner_.cancel();
    finish(tr("Cancelled"));
  });
  jobs.add(runner_, tr("Reproducing the paper"));
  connect(&runner_, &JobRunner::progressed, this, [this](const QString& activity, double fraction) {
    state_->setText(activity + "…");
    progress_->setValue(static_cast<int>(100 * fraction));
  });
  connect(&runner_, &JobRunner::finished, this, [this] { finish(tr("Done")); });
  connect(&runner_, &JobRunner::failed, this, &ReproductionDialog::finish);
  runner_.submit([this, folder](const JobRunner::Channel& channel) {
    reproduce(reproductionIn(toPath(folder)), channel.execution(),
              [&](const Reproduction& snapshot) {
                channel.post([this, snapshot] { showResults(snapshot); });
              });
  });
}

void ReproductionDialog::showResults(const Reproduction& reproduction) {
  const std::vector<std::vector<std::string>> lines = reproducedTable(reproduction);
  table_->setRowCount(static_cast<int>(lines.size()) - 1);
  table_->setColumnCount(static_cast<int>(lines[0].size()));
  for (int j = 0; j < table_->columnCount(); ++j) {
    table_->setHorizontalHeaderItem(j, new QTableWidgetItem(toQt(lines[0][j])));
    for (int i = 0; i < table_->rowCount(); ++i) {
      auto* item = new QTableWidgetItem(toQt(lines[i + 1][j]));
      if (i % 2 == 1) item->setForeground(theme_.muted);
      table_->setItem(i, j, item);
    }
  }
  QStringList text{
      tr("Errors are the mean ± standard deviation over draws. Settings are chosen on validation "
         "rows. The paper's times are from 2007.")};
  for (const ReproducedSet& set : reproduction.table) {
    const Remarks remarks = remarksOn(set);
    text << "" << toQt(remarks.onData);
    for (const std::string& remark : remarks.onEntries) text << "    " + toQt(remark);
  }
  const int scrolled = remarks_->verticalScrollBar()->value();
  remarks_->setPlainText(text.join('\n'));
  remarks_->verticalScrollBar()->setValue(scrolled);
  for (std::size_t i = 0; const Figure& figure : reproducedFigure(reproduction))
    plots_.at(i++)->show(figure, theme_);
}

void ReproductionDialog::finish(const QString& state) {
  state_->setText(state);
  progress_->hide();
  cancel_->hide();
}

}  // namespace bochner
