#include "ui/pages/leaderboard_page.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QVBoxLayout>

#include "core/analyses/fits.h"
#include "core/figures/captions.h"
#include "core/figures/leaderboard_text.h"
#include "core/settings/fields.h"
#include "ui/state/advisor.h"
#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {

LeaderboardPage::LeaderboardPage(Workspace& workspace, Advisor& advisor)
    : workspace_(workspace),
      advisor_(advisor),
      verdict_(plainLabel()),
      run_(plainLabel()),
      method_(noteLabel()) {
  verdict_->setObjectName("verdict");
  verdict_->setWordWrap(true);
  verdict_->setAlignment(Qt::AlignTop);
  verdict_->setMinimumHeight(3 * fontMetrics().lineSpacing());
  run_->setObjectName("current-run");
  run_->setWordWrap(true);
  table_->setObjectName("leaderboard");
  table_->setAccessibleName(tr("The models that were tried"));
  makeCompact(*table_);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);

  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 0, 4);
  layout->addLayout(makeControls());
  layout->addWidget(verdict_);
  layout->addWidget(table_, 1);
  layout->addWidget(run_);
  layout->addWidget(method_);

  for (const auto signal : {&QTableWidget::cellClicked, &QTableWidget::cellActivated})
    connect(table_, signal, this, [this](int row, int) { advisor_.use(row); });
  connect(&advisor, &Advisor::changed, this, &LeaderboardPage::showBoard);
  connect(&workspace, &Workspace::resultChanged, this, &LeaderboardPage::showRun);
  showBoard();
}

QLayout* LeaderboardPage::makeControls() {
  start_->setObjectName("find-or-stop");
  connect(start_, &QPushButton::clicked, this,
          [this] { advisor_.isSearching() ? advisor_.stop() : advisor_.findBestModel(); });

  QComboBox* effort = compactCombo(
      "effort",
      tr("On two cores, a large table takes about ten seconds, half a minute or some minutes."));
  for (const std::string_view id : kEffortIds) effort->addItem(toQt(id));
  effort->setCurrentIndex(static_cast<int>(advisor_.effort));
  effort->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  connect(effort, &QComboBox::activated, this,
          [this](int entry) { advisor_.effort = static_cast<Effort>(entry); });

  auto* keep = new QPushButton(tr("Hold nothing"));
  keep->setToolTip(tr("The settings that the search must leave as they are now."));
  keep->setMenu(new QMenu(keep));
  for (const Field* field : searchedFields()) {
    QAction* action =
        keep->menu()->addAction(toQt(field->label), this, [this, keep, field](bool held) {
          advisor_.held.erase(field);
          if (held) advisor_.held.insert(field);
          keep->setText(advisor_.held.empty() ? tr("Hold nothing")
                                              : tr("Hold %1").arg(toQt(counted(
                                                    std::ssize(advisor_.held), "setting"))));
        });
    action->setObjectName("hold-" + toQt(field->key));
    action->setCheckable(true);
  }
  QHBoxLayout* controls = row({start_, labelled(tr("Effort"), effort), keep});
  controls->setStretch(0, 0);
  controls->addStretch();
  return controls;
}

void LeaderboardPage::showBoard() {
  const Leaderboard& board = advisor_.board();
  const bool busy = advisor_.isSearching();
  start_->setText(busy ? tr("Stop, and keep the best") : tr("Find the best model"));
  verdict_->setText(board.winner() != nullptr
                        ? (busy || board.finished ? "" : tr("Stopped early. ")) +
                              toQt(explainWinner(board))
                    : busy ? tr("Searching…")
                           : tr("The search tries kernels, methods, D, scalings, a scale per "
                                "input, ℓ and λ, and makes the best of them the current run."));
  if (const QString note = advisor_.boardNote(); !note.isEmpty())
    verdict_->setText(verdict_->text() + " " + note);
  setNote(method_,
          board.candidates.empty()
              ? QString()
              : tr("Errors are by %1, ± one standard error; test rows sway nothing. Time and size "
                   "are of one fit to the rows shown. Click a model to make it the current run.")
                    .arg(toQt(board.plan.describe())));

  fillTable(*table_, leaderboardTable(board));
  table_->clearSelection();
  for (int i = 0; i < table_->rowCount(); ++i) {
    const bool usable = i < std::ssize(board.candidates) && board.candidates[i].trial;
    for (int j = 0; j < table_->columnCount(); ++j) {
      QTableWidgetItem* item = table_->item(i, j);
      if (!usable) item->setFlags(Qt::ItemIsEnabled);
      if (!usable && i < std::ssize(board.candidates))
        item->setToolTip(toolTipText(toQt(board.candidates[i].failure)));
    }
    if (usable && advisor_.isInUse(i)) table_->selectRow(i);
  }
  table_->resizeColumnsToContents();
  showRun();
}

void LeaderboardPage::showRun() {
  const auto fits = workspace_.currentResult<Fits>();
  const bool known = fits && !fits->trained.empty();
  run_->setText(
      !known ? tr("The current run is not trained yet.")
             : tr("The current run, on all the training rows: %1, %2.")
                       .arg(toQt(titleOf(*fits->trained[0].method, fits->settings)),
                            toQt(describeAccuracy(fits->trained[0], *fits)).section(" · ", 0, 0)) +
                   " " + toQt(asSentences({describeBaselines(fits->baselines, *fits)})));
}

}  // namespace bochner
