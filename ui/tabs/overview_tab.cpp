#include "ui/tabs/overview_tab.h"

#include <QVBoxLayout>

#include "core/data/sketch.h"
#include "core/figures/overview.h"
#include "core/io/files/qt_text.h"
#include "ui/tabs/drawing_bar.h"
#include "ui/tabs/map_options.h"
#include "ui/widgets/widgets.h"

namespace bochner {

OverviewTab::OverviewTab(Workspace& workspace, Drawing& drawing, QAction& train)
    : workspace_(workspace),
      drawing_(drawing),
      plots_(workspace, Tab::Overview, [&workspace] { return workspace.resultIsCurrent(); }) {
  for (const Method& method : allMethods()) {
    auto* panel = maps_.emplace_back(new MapPanel(workspace, method, train));
    panel->setParent(this);
    panel->hide();
    plots_.add(&panel->plot(), [this, &method] { return mapOf(method); });
    // Puts the axes back if the workspace did not take their new range.
    connect(&panel->plot(), &PlotView::navigated, this, &OverviewTab::refresh);
    connect(&panel->plot(), &PlotView::stroked, &drawing, &Drawing::follow);
  }
  predictionPanel()->hide();

  auto* bottom = new QHBoxLayout;
  bottom->addWidget(addPlot("kernel-error", kernelErrorFigure), 1);
  bottom->addWidget(addPlot("test-error", testErrorFigure), 1);
  bottom->addWidget(addPlot("time", timeFigure), 1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 2);
  layout->setSpacing(2);
  layout->addWidget(new MapOptions(workspace, drawing));
  layout->addWidget(new DrawingBar(workspace, drawing));
  layout->addLayout(top_);
  layout->addLayout(bottom, 43);

  connect(&workspace, &Workspace::documentChanged, this, [this] {
    plots_.markStale();
    if (workspace_.document().source.sketch) refresh();
  });
  connect(&workspace, &Workspace::mapsChanged, this, [this] {
    for (const MapPanel* panel : maps_) panel->plot().setStale(true);
    refresh();
  });
  connect(&workspace, &Workspace::resultChanged, this, &OverviewTab::refresh);
  connect(&workspace, &Workspace::appearanceChanged, this, &OverviewTab::refresh);
  refresh();
}

PlotView* OverviewTab::addPlot(
    const QString& name, const std::function<std::optional<Figure>(const RunResult&)>& build) {
  return plots_.add(name, [this, build]() -> std::optional<Figure> {
    if (const auto& run = workspace_.result())
      return run->hasOrdinaryFits() ? build(*run) : std::nullopt;
    return workspace_.document().source.sketch ? std::optional(Figure()) : std::nullopt;
  });
}

QWidget* OverviewTab::predictionPanel() {
  PlotView* view = addPlot("predictions", [this](const RunResult& run) {
    const MethodResult* result = inspected(run);
    return result != nullptr ? predictionFigure(run, *result) : Figure();
  });
  inspectedMethod_ = compactCombo("inspected", tr("The method whose test predictions are shown."));
  connect(inspectedMethod_, &QComboBox::textActivated, this, [this](const QString& name) {
    for (const Method& method : allMethods()) {
      if (toQt(method.name) != name) continue;
      workspace_.changeAppearance([&](Appearance& appearance) { appearance.inspected = &method; });
    }
  });
  inspectedMethod_->setMinimumContentsLength(13);

  predictions_ = new QWidget(this);
  predictions_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* layout = new QVBoxLayout(predictions_);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(view, 1);
  layout->addWidget(inspectedMethod_, 0, Qt::AlignHCenter);
  return predictions_;
}

std::optional<Figure> OverviewTab::mapOf(const Method& method) const {
  const auto& sketch = workspace_.document().source.sketch;
  if (!workspace_.result())
    return sketch ? std::optional(sheetFigure(*sketch, method)) : std::nullopt;
  const RunResult& run = *workspace_.result();
  const MethodResult* result = run.find(method);
  if (result == nullptr || !run.hasOrdinaryFits()) return std::nullopt;
  MapStyle style = workspace_.appearance().maps;
  style.testPoints |= drawing_.active();
  std::optional<Figure> figure = decisionMap(run, *result, style);
  if (figure && drawing_.active()) removeRims(*figure);
  if (figure && sketch && drawing_.active()) {
    if (run.scene->home != sketch->frame()) return std::nullopt;  // The run is of other data.
    if (!style.difference || !run.scene->oneInput) showSketch(*figure, *sketch);
  }
  // The axes follow the pointer at once; the picture catches up.
  if (const auto& window = workspace_.maps().window; figure && window) {
    figure->x.range = window->x;
    if (!run.scene->oneInput) figure->y.range = window->y;
  }
  return figure;
}

const MethodResult* OverviewTab::inspected(const RunResult& run) const {
  const MethodResult* chosen = nullptr;
  for (const MethodResult& result : run.methods) {
    if (result.refusal) continue;
    if (chosen == nullptr || result.method == workspace_.appearance().inspected) chosen = &result;
  }
  return chosen;
}

void OverviewTab::refresh() {
  const RunResult* run = workspace_.result().get();
  if (run != nullptr && !run->hasOrdinaryFits()) return;
  Qt::Orientations navigable;
  if (run != nullptr)
    navigable = run->scene->oneInput ? Qt::Horizontal : Qt::Horizontal | Qt::Vertical;
  QStringList names;
  QWidgetList shownPanels;
  for (MapPanel* panel : maps_) {
    const MethodResult* result = run != nullptr ? run->find(panel->method()) : nullptr;
    if ((run != nullptr ? run->settings : workspace_.settings()).uses(panel->method()))
      shownPanels << panel;
    panel->setRefusal(result != nullptr ? result->refusal : std::nullopt);
    panel->plot().setNavigable(navigable, drawing_.active());
    if (result != nullptr && !result->refusal) names << toQt(panel->method().name);
  }
  if (run != nullptr && run->data->inputs() > 2) shownPanels << predictions_;
  static_cast<QBoxLayout*>(layout())->setStretchFactor(
      top_, arrangeInGrid(*top_, shownPanels, 5) == 1 ? 57 : 100);
  const MethodResult* shown = run != nullptr ? inspected(*run) : nullptr;
  setEntries(inspectedMethod_, names,
             shown != nullptr ? names.indexOf(toQt(shown->method->name)) : -1);
  plots_.refresh();
}

}  // namespace bochner
