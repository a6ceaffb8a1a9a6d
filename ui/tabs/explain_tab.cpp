#include "ui/tabs/explain_tab.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/explain/error_explanation.h"
#include "core/explain/input_explanation.h"
#include "core/figures/bar_rows.h"
#include "core/figures/measure_table.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"
#include "ui/tabs/explain_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

ExplainTab::ExplainTab(Workspace& workspace, QAction& train)
    : SheetTab(workspace, kExplainTab, train, new ExplainControls(workspace)),
      workspace_(workspace),
      undefined_(noteLabel()),
      worst_(new RowList(workspace, "worst-rows")) {
  static_cast<QBoxLayout*>(layout())->addWidget(errors_ = errorTables());
  const std::vector<PlotView*>& top = sheet().row(0);
  connect(top[0], &PlotView::picked, this, &ExplainTab::chooseColumnAt);
  for (const ThresholdPlot plot :
       {ThresholdPlot::Roc, ThresholdPlot::PrecisionRecall, ThresholdPlot::Calibration})
    connect(top[static_cast<std::size_t>(plot)], &PlotView::stroked, this,
            [this, plot](const Stroke& stroke) { dragThreshold(plot, stroke); });

  connect(&workspace, &Workspace::resultChanged, this, [this] {
    const auto thresholds = workspace_.resultAs<ThresholdExplanation>();
    for (PlotView* plot : sheet().row(0))
      plot->setNavigable({}, thresholds && thresholds->data->outcome().classCount() == 2);
    showErrors();
  });
  for (const auto signal : {&Workspace::documentChanged, &Workspace::pageChanged})
    connect(&workspace, signal, this,
            [this] { errors_->setEnabled(workspace_.resultIsCurrent()); });
  showErrors();
}

QWidget* ExplainTab::errorTables() {
  measures_->setObjectName("measures");
  makeCompact(*measures_);
  measures_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  measures_->setSelectionMode(QAbstractItemView::NoSelection);
  measures_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  measures_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  undefined_->setObjectName("undefined-measures");
  worst_->fitRows(7);
  worst_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QLabel* caption = noteLabel();
  caption->setText(tr("Measures on the test rows:"));

  auto* whole = new QWidget;
  auto* left = new QVBoxLayout;
  left->setSpacing(2);
  left->addWidget(caption);
  left->addWidget(measures_, 1);
  left->addWidget(undefined_);
  auto* layout = new QHBoxLayout(whole);
  layout->setContentsMargins(4, 4, 0, 4);
  layout->setSpacing(10);
  layout->addLayout(left);
  layout->addWidget(worst_, 1);
  return whole;
}

void ExplainTab::showErrors() {
  const auto found = workspace_.resultAs<ErrorExplanation>();
  errors_->setVisible(found && found->isPossible());
  errors_->setEnabled(workspace_.resultIsCurrent());
  if (!found || !found->isPossible()) return worst_->setRows({}, nullptr, {});

  const MeasureTable table = measureTable(*found, found->measures);
  fillTable(*measures_, table.cells);
  for (int i = 0; i < measures_->rowCount(); ++i) {
    for (int j = 1; j < measures_->columnCount(); ++j)
      measures_->item(i, j)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
  }
  std::vector<std::string> notes = table.notes;
  if (!found->whyUncalibrated.empty())
    notes.push_back("There is no log loss. " + found->whyUncalibrated);
  setNote(undefined_, toQt(join(notes, " ")));
  const QString owner = toQt(found->inspected().method->name);
  worst_->setRows(found->worst.empty() ? tr("%1 gets every test row right.").arg(owner)
                                       : tr("%1's worst rows. Click one to see why.").arg(owner),
                  found->rows, found->worst);
}

void ExplainTab::chooseColumnAt(Point position) {
  const auto found = workspace_.resultAs<InputExplanation>();
  if (!found || found->leadingImportances() == nullptr) return;
  if (const std::optional<std::size_t> place = barRowAt(sheet().row(0)[0]->figure(), position.y);
      place && *place < found->leadingImportances()->ranking().size())
    workspace_.changeExplained(
        [&](ExplainView& view) { view.column = found->leadingImportances()->ranking()[*place]; });
}

void ExplainTab::dragThreshold(ThresholdPlot plot, const Stroke& stroke) {
  if (stroke.phase == Stroke::Phase::Release) return workspace_.endGesture();
  if (stroke.phase == Stroke::Phase::Press) workspace_.beginGesture();
  const auto found = workspace_.resultAs<ThresholdExplanation>();
  if (const std::optional<double> threshold =
          found ? thresholdAt(*found, plot, stroke.position) : std::nullopt)
    workspace_.edit(toQt(fields::kThreshold.label), [&](Settings& settings) {
      settings.judging.threshold = found->mirrored(*threshold);
    });
}

}  // namespace bochner
