#include "ui/tabs/rows_page.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "core/figures/data_figures.h"
#include "core/figures/decision_map.h"
#include "core/figures/input_figures.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

RowsPage::RowsPage(Workspace& workspace, PlotSet& plots, QAction& train)
    : workspace_(workspace),
      plots_(plots),
      model_(workspace),
      explainer_(workspace),
      map_(plots.add("rows-map", [this] { return drawMap(); })),
      contributions_(plots.add("row-contributions",
                               [this] {
                                 const RowExplanation* found = explainer_.explanation();
                                 return found != nullptr
                                            ? contributionFigure(*found, explainer_.survey())
                                            : Figure();
                               })),
      neighbours_(new RowList(workspace, "neighbours")),
      predictor_(compactCombo("rows-method", tr("The method whose predictions are listed."))),
      status_(noteLabel()),
      train_(buttonFor(train)) {
  table_->setObjectName("rows");
  table_->setModel(&model_);
  makeCompact(*table_);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  QHeaderView* header = table_->horizontalHeader();
  header->setResizeContentsPrecision(50);
  header->setSortIndicator(-1, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  status_->setObjectName("rows-status");
  train_->setObjectName("rows-train");
  predictor_->setMinimumContentsLength(13);
  for (PlotView* plot : {map_, contributions_})
    plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  neighbours_->fitRows(5);

  auto* side = new QVBoxLayout;
  side->addWidget(predictor_, 0, Qt::AlignHCenter);
  side->addWidget(map_, 3);
  side->addWidget(contributions_, 3);
  auto* tables = new QVBoxLayout;
  tables->addWidget(table_, 1);
  tables->addWidget(neighbours_);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(4, 0, 0, 0);
  layout->addLayout(tables, 0, 0);
  layout->addLayout(side, 0, 1);
  layout->addLayout(row({status_, train_}), 1, 0, 1, 2);
  layout->setColumnStretch(0, 62);
  layout->setColumnStretch(1, 38);
  layout->setRowStretch(0, 1);

  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& chosen) {
            if (!chosen.isEmpty() && workspace_.resultIsCurrent())
              workspace_.chooseRow(model_.placeAt(chosen[0].top()));
          });
  connect(header, &QHeaderView::sortIndicatorChanged, this, [this] {
    showChosenRow(false);
    table_->scrollToTop();
  });
  connect(&explainer_, &RowExplainer::changed, this, &RowsPage::showExplanation);
  neighbours_->hide();
  connect(map_, &PlotView::picked, this, &RowsPage::pick);
  connect(predictor_, &QComboBox::activated, this, [this](int entry) {
    if (const auto survey = workspace_.resultAs<DataSurvey>();
        survey && entry < std::ssize(survey->trained))
      workspace_.changeAppearance(
          [&](Appearance& appearance) { appearance.inspected = survey->trained[entry].method; });
  });
  connect(&workspace, &Workspace::rowChosen, this, [this] {
    showChosenRow(true);
    plots_.refresh();
  });
  connect(&workspace, &Workspace::tabChanged, this, [this] { showChosenRow(true); });
  for (const auto signal :
       {&Workspace::resultChanged, &Workspace::documentChanged, &Workspace::pageChanged})
    connect(&workspace, signal, this, &RowsPage::follow);
  follow();
}

RowsPage::~RowsPage() {
  table_->selectionModel()->disconnect(this);
  table_->setModel(nullptr);
}

std::optional<Figure> RowsPage::drawMap() const {
  const auto survey = workspace_.resultAs<DataSurvey>();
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
  plots_.refresh();
}

void RowsPage::pick(Point position) {
  const auto survey = workspace_.resultAs<DataSurvey>();
  if (survey && workspace_.resultIsCurrent())
    workspace_.chooseRow(rowNear(position, map_->figure(), *survey->scene, true));
}

/// The last predictions stay, greyed, until there are new ones for the same rows.
void RowsPage::follow() {
  const auto survey = workspace_.resultAs<DataSurvey>();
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
  const bool current = done && workspace_.resultIsCurrent();
  model_.setStale(!current);
  showPredictor(current ? survey.get() : nullptr);
  showChosenRow(otherRows);
}

/// `survey` is null until it is complete and current.
void RowsPage::showPredictor(const DataSurvey* survey) {
  train_->setVisible(survey != nullptr && survey->hasPostponedWork());
  predictor_->setEnabled(survey != nullptr);
  if (survey == nullptr) return status_->setText(tr("The predictions are not up to date."));
  QStringList names;
  for (const MethodFit& result : survey->trained) names << toQt(result.method->name);
  setEntries(predictor_, names,
             survey->predictor != nullptr ? names.indexOf(toQt(survey->predictor->name)) : -1);
  predictor_->setVisible(!names.isEmpty());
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
  if (!workspace_.shows(kDataTab)) return;
  if (!place || rows == nullptr || !result || result->data != rows->prepared())
    return table_->clearSelection();
  const QModelIndex index = model_.index(model_.rowAt(*place), std::max(table_->columnAt(0), 0));
  if (table_->selectionModel()->isRowSelected(index.row())) return;
  table_->selectionModel()->setCurrentIndex(
      index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  if (scroll) table_->scrollTo(index, QAbstractItemView::PositionAtCenter);
}

}  // namespace bochner
