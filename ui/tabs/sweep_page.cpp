#include "ui/tabs/sweep_page.h"

#include <QBoxLayout>
#include <QVBoxLayout>

#include "core/figures/compare.h"
#include "core/io/files/qt_text.h"
#include "ui/tabs/axis_editor.h"
#include "ui/widgets/widgets.h"

namespace bochner {

SweepPage::SweepPage(Workspace& workspace, Sweeper& sweeper, PlotSet& plots)
    : workspace_(workspace),
      sweeper_(sweeper),
      plots_(plots),
      shown_(compactCombo("sweep-shown",
                          tr("What the cells show. The best is always chosen by validation, with "
                             "the measure that models are judged by."))),
      remark_(noteLabel()) {
  remark_->setObjectName("sweep-remark");
  start_->setObjectName("sweep");
  start_->setToolTip(tr("Train every cell; or stop, and keep what is done."));
  shown_->setMinimumContentsLength(18);
  shown_->setMaxVisibleItems(16);
  progress_->setTextVisible(false);
  progress_->setFixedSize(160, 8);
  auto* plan = new QHBoxLayout;
  plan->setSpacing(12);
  for (const std::size_t position : {0, 1})
    axes_->addWidget(new AxisEditor(workspace, sweeper, position));
  plan->addLayout(axes_);
  plan->addStretch();
  plan->addWidget(start_);
  QHBoxLayout* view = row({plainLabel(tr("Show")), shown_, remark_, progress_});
  view->setStretch(0, 0);
  view->setStretch(2, 1);
  for (QLayout* strip : {plan, view}) strip->setContentsMargins(10, 0, 6, 0);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addLayout(plan);
  layout->addLayout(view);
  auto* plotArea = new QWidget;  // It holds the controls in place while there is no sweep.
  plotArea->setLayout(grid_);
  grid_->setContentsMargins({});
  layout->addWidget(plotArea, 1);

  for (std::size_t i = 0; i < allMethods().size(); ++i) addPlot(i);

  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &SweepPage::redraw);
  connect(&sweeper, &Sweeper::tableChanged, this, [this] {
    if (measures_.back() <= Measure::Time)
      showState();  // The first cell shows which metrics apply.
    // The first cells are drawn at once, and the rest in batches.
    if (!due_.isActive())
      due_.start(sweeper_.table()->entries().at(1 % sweeper_.table()->entries().size()) ? 120 : 0);
  });
  connect(&sweeper, &Sweeper::stateChanged, this, [this] {
    figures_.clear();  // They may be of another table.
    for (PlotView* plot : views_) plot->setStale(plot->isStale() || !sweeper_.isCurrent());
    showState();
  });
  connect(&workspace, &Workspace::appearanceChanged, this, &SweepPage::showState);
  connect(&workspace, &Workspace::tabChanged, this, &SweepPage::showState);
  connect(&sweeper.runner(), &JobRunner::progressed, this, [this](const QString&, double fraction) {
    progress_->setValue(static_cast<int>(100 * fraction));
  });
  connect(start_, &QPushButton::clicked, this,
          [this] { sweeper_.runner().busy() ? sweeper_.cancel() : sweeper_.start(); });
  connect(shown_, &QComboBox::activated, this, [this](int entry) {
    workspace_.changeAppearance([&](Appearance& appearance) {
      const Index series = entry - std::ssize(measures_) - 1;
      appearance.compare.mapped = series >= 0 ? sweeper_.table()->series().at(series) : nullptr;
      appearance.compare.measure =
          entry < std::ssize(measures_) ? std::optional(measures_[entry]) : std::nullopt;
    });
  });
  showState();
}

void SweepPage::addPlot(std::size_t position) {
  PlotView* plot =
      views_.emplace_back(plots_.add(QString("sweep-%1").arg(position), [this, position] {
        return position < figures_.size() ? std::optional(figures_[position]) : std::nullopt;
      }));
  plot->veilAtOnce();
  plot->setParent(grid_->parentWidget());
  plot->hide();
  connect(plot, &PlotView::clicked, this, [this, plot](Point place) {
    if (sweeper_.table() == nullptr) return;
    if (const std::optional<Index> cell = cellAt(*sweeper_.table(), plot->figure(), place))
      sweeper_.adopt(*cell);
  });
}

/// Beside a lesson, there is no room for both settings on one line.
void SweepPage::resizeEvent(QResizeEvent* /*event*/) {
  const bool narrow = width() < 2 * axes_->itemAt(0)->sizeHint().width() + 100;
  axes_->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  axes_->setSpacing(narrow ? 2 : 12);
}

/// How many series have a figure of maps each, if more than one does.
std::size_t SweepPage::separableSeries() const {
  const SweepTable* table = sweeper_.table();
  return table != nullptr && table->request().axes.size() == 2 && table->series().size() > 1
             ? table->series().size()
             : 0;
}

std::optional<std::size_t> SweepPage::mappedSeries() const {
  for (std::size_t series = 0; series < separableSeries(); ++series) {
    if (sweeper_.table()->series()[series] == workspace_.appearance().compare.mapped) return series;
  }
  return std::nullopt;
}

void SweepPage::showState() {
  const bool busy = sweeper_.runner().busy();
  start_->setText(busy ? tr("Cancel") : tr("Sweep"));
  progress_->setVisible(busy);
  remark_->setText(sweeper_.remark().isEmpty()
                       ? tr("Point at a cell to read it; click it to make it the current run.")
                       : sweeper_.remark());
  QStringList entries;
  const SweepTable* table = sweeper_.table();
  const std::optional<Measure> measure = workspace_.appearance().compare.measure;
  measures_.clear();
  for (std::size_t m = 0; m < kMeasureIds.size(); ++m) {
    const auto each = static_cast<Measure>(m);
    if (each > Measure::Time && each != measure && (table == nullptr || !table->has(each)))
      continue;
    measures_.push_back(each);
    entries << toQt(nameOf(each, table != nullptr ? table->task() : Task::Classification));
  }
  entries << tr("Decision maps");
  for (std::size_t series = 0; series < separableSeries(); ++series)
    entries << tr("%1 maps, larger").arg(toQt(sweeper_.table()->series()[series]->name));
  const std::optional<std::size_t> mapped = mappedSeries();
  setEntries(shown_, entries,
             std::find(measures_.begin(), measures_.end(), measure) - measures_.begin() +
                 (!measure && mapped ? static_cast<Index>(*mapped) + 1 : 0));
  due_.start(0);
}

void SweepPage::redraw() {
  const SweepTable* table = sweeper_.table();
  if (!sweeper_.isOfPresentData()) arrangeInGrid(*grid_, {}, 4);
  if (!sweeper_.isOfPresentData() || !workspace_.shows(kCompareTab)) return;
  const std::optional<Measure> measure = workspace_.appearance().compare.measure;
  figures_ = measure ? sweepFigures(*table, *measure, &workspace_.settings()) : sweepMaps(*table);
  if (const std::optional<std::size_t> series = mappedSeries(); series && !measure)
    figures_ = {Figure(figures_[*series])};
  arrangeInGrid(*grid_, {views_.begin(), views_.begin() + std::ssize(figures_)}, 4);
  plots_.refresh();
}

}  // namespace bochner
