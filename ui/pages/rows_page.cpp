#include "ui/pages/rows_page.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "core/figures/data_figures.h"
#include "core/figures/decision_map.h"
#include "core/figures/input_figures.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

std::shared_ptr<const DataSurvey> rowSurvey(const Workspace& workspace) {
  return std::dynamic_pointer_cast<const DataSurvey>(workspace.resultOf(analyses::kRows));
}

}  // namespace

RowsPage::RowsPage(Workspace& workspace, PlotSet& plots)
    : workspace_(workspace),
      plots_(plots),
      model_(workspace),
      explainer_(workspace),
      map_(plots.add(
          "rows-map", [this] { return drawMap(); },
          [this] { return workspace_.isCurrent(analyses::kRows); })),
      contributions_(plots.add(
          "row-contributions",
          [this] {
            const RowExplanation* found = explainer_.explanation();
            return found != nullptr ? contributionFigure(*found, explainer_.survey()) : Figure();
          },
          [] { return true; })),
      neighbours_(new RowList(workspace, "neighbours")),
      status_(noteLabel()) {
  table_->setAccessibleName(tr("Rows"));
  table_->setObjectName("rows");
  table_->setModel(&model_);
  makeCompact(*table_);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  QHeaderView* header = table_->horizontalHeader();
  header->setResizeContentsPrecision(50);
  header->setSortIndicator(-1, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  status_->setObjectName("rows-status");
  for (PlotView* plot : {map_, contributions_})
    plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  neighbours_->fitRows(5);

  auto* side = new QVBoxLayout;
  side->addWidget(map_, 3);
  side->addWidget(contributions_, 3);
  auto* tables = new QVBoxLayout;
  tables->addWidget(table_, 1);
  tables->addWidget(neighbours_);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(4, 0, 0, 0);
  layout->addLayout(tables, 0, 0);
  layout->addLayout(side, 0, 1);
  layout->addWidget(status_, 1, 0, 1, 2);
  layout->setColumnStretch(0, 62);
  layout->setColumnStretch(1, 38);
  layout->setRowStretch(0, 1);

  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& chosen) {
            if (!chosen.isEmpty() && workspace_.isCurrent(analyses::kRows))
              workspace_.chooseRow(model_.placeAt(chosen[0].top()));
          });
  connect(header, &QHeaderView::sortIndicatorChanged, this, [this] {
    showChosenRow(false);
    table_->scrollToTop();
  });
  connect(&explainer_, &RowExplainer::changed, this, &RowsPage::showExplanation);
  connect(map_, &PlotView::picked, this, &RowsPage::pick);
  connect(&workspace, &Workspace::rowChosen, this, [this] {
    showChosenRow(true);
    plots_.refresh(map_);
  });
  connect(&workspace, &Workspace::plotsChanged, this, [this] { showChosenRow(true); });
  for (const auto signal :
       {&Workspace::resultChanged, &Workspace::documentChanged, &Workspace::viewChanged})
    connect(&workspace, signal, this, &RowsPage::follow);
  follow();
  showExplanation();
}

RowsPage::~RowsPage() {
  table_->selectionModel()->disconnect(this);
  table_->setModel(nullptr);
}

std::optional<Figure> RowsPage::drawMap() const {
  const auto survey = rowSurvey(workspace_);
  if (!survey || survey->stage != DataSurvey::Stage::Done)
    return workspace_.result() ? std::nullopt : std::optional(Figure());
  if (survey->predictor == nullptr) return Figure();
  std::optional<Figure> map =
      mapFigure(*survey, *survey->predictor, {.exactBoundary = false, .testPoints = true});
  if (const auto row = workspace_.chosenRow(); map && row) markRow(*map, *row, *survey);
  return map;
}

void RowsPage::showExplanation() {
  const RowExplanation* found = explainer_.explanation();
  std::vector<RowPlace> rows;
  QStringList likenesses;
  for (const auto& [row, likeness] :
       found != nullptr ? found->neighbours : std::vector<RowExplanation::Neighbour>()) {
    rows.push_back(row);
    likenesses << "k = " + toQt(formatNumber(likeness));
  }
  neighbours_->setRows(found != nullptr && rows.empty()
                           ? tr("No training row is like it at this ℓ.")
                           : tr("The training rows that are most like it, by the kernel k:"),
                       found != nullptr ? explainer_.survey().rows : nullptr, rows, likenesses);
  neighbours_->setVisible(workspace_.chosenRow().has_value());
  contributions_->setVisible(workspace_.chosenRow().has_value());
  plots_.refresh(contributions_);
}

void RowsPage::pick(Point position) {
  const auto survey = rowSurvey(workspace_);
  if (survey && workspace_.isCurrent(analyses::kRows))
    workspace_.chooseRow(rowNear(position, map_->figure(), *survey->scene, true));
}

/// The last predictions stay, greyed, until there are new ones for the same rows.
void RowsPage::follow() {
  const auto survey = rowSurvey(workspace_);
  const bool done = survey && survey->stage == DataSurvey::Stage::Done;
  const bool otherRows =
      survey && (model_.table() == nullptr || model_.table()->prepared() != survey->data);
  if (done || otherRows || !workspace_.result()) model_.setTable(survey ? survey->rows : nullptr);
  if (otherRows) {
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    constexpr int kMostFitted = 60;
    for (int j = 0; j < std::min(model_.columnCount({}), kMostFitted); ++j)
      table_->resizeColumnToContents(j);
    for (const int j : {RowTable::kPrediction, RowTable::kError})
      table_->setColumnWidth(
          j, std::max({table_->columnWidth(j), table_->columnWidth(RowTable::kActual),
                       10 * fontMetrics().averageCharWidth()}));
  }
  const bool current = done && workspace_.isCurrent(analyses::kRows);
  model_.setStale(!current);
  showStatus(current ? survey.get() : nullptr);
  showChosenRow(otherRows);
  plots_.refresh(map_);
}

/// `survey` is null until it is complete and current.
void RowsPage::showStatus(const DataSurvey* survey) {
  if (survey == nullptr) return status_->setText(tr("The predictions are not up to date."));
  const QString rows = toQt(counted(survey->rows->rows(), "row"));
  status_->setText(
      survey->predictor != nullptr
          ? tr("%1. Click a heading to sort, a row to explain it, or a point to find its row.")
                .arg(rows)
      : survey->refusals.empty() ? tr("%1, with no target to predict.").arg(rows)
                                 : rows + ". " + toQt(survey->refusals[0].message));
}

void RowsPage::showChosenRow(bool scroll) {
  const std::optional<RowPlace> place = workspace_.chosenRow();
  const RowTable* rows = model_.table();
  const SharedResult& result = workspace_.result();
  if (!workspace_.shows("rows")) return;
  if (!place || rows == nullptr || !result || result->data != rows->prepared())
    return table_->clearSelection();
  const QModelIndex index = model_.index(model_.rowAt(*place), std::max(table_->columnAt(0), 0));
  if (table_->selectionModel()->isRowSelected(index.row())) return;
  table_->selectionModel()->setCurrentIndex(
      index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  if (scroll) table_->scrollTo(index, QAbstractItemView::PositionAtCenter);
}

}  // namespace bochner
