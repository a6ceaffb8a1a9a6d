#include "ui/panels/overview_tab.h"

#include <QVBoxLayout>

#include "core/data/sketch.h"
#include "core/figures/overview.h"
#include "core/io/qt_text.h"
#include "ui/panels/drawing_bar.h"
#include "ui/panels/widgets.h"

namespace bochner {

OverviewTab::OverviewTab(Workspace& workspace, Drawing& drawing)
    : workspace_(workspace), drawing_(drawing) {
  auto* top = new QHBoxLayout;
  for (const Method& method : allMethods()) {
    auto* panel = maps_.emplace_back(new MapPanel(workspace, method));
    addPlot(
        &panel->plot(), [this, &method](const RunResult& run) { return mapOf(run, method); },
        &method);
    // Puts the axes back if the workspace did not take their new range.
    connect(&panel->plot(), &PlotView::navigated, this, &OverviewTab::refresh);
    connect(&panel->plot(), &PlotView::stroked, &drawing, &Drawing::follow);
    top->addWidget(panel, 1);
  }
  top->addWidget(predictionPanel(), 1);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(addPlot("kernel-error", kernelErrorFigure), 1);
  bottom->addWidget(addPlot("test-error", testErrorFigure), 1);
  bottom->addWidget(addPlot("time", timeFigure), 1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 2);
  layout->setSpacing(2);
  layout->addWidget(new DrawingBar(workspace, drawing));
  layout->addLayout(top, 57);
  layout->addLayout(bottom, 43);

  nextDraw_.setSingleShot(true);
  connect(&nextDraw_, &QTimer::timeout, this, &OverviewTab::drawNext);
  connect(&workspace, &Workspace::documentChanged, this, [this] {
    for (const Plot& plot : plots_) plot.view->setStale(true);
    if (workspace_.document().source.sketch) refresh();
  });
  connect(&workspace, &Workspace::mapsChanged, this, [this] {
    for (const Plot& plot : plots_) {
      if (plot.mapped != nullptr) plot.view->setStale(true);
    }
    refresh();
  });
  connect(&workspace, &Workspace::resultChanged, this, &OverviewTab::refresh);
  connect(&workspace, &Workspace::appearanceChanged, this, &OverviewTab::refresh);
  arrange();
}

PlotView* OverviewTab::addPlot(PlotView* view, Builder build, const Method* mapped) {
  connect(view, &PlotView::readOutChanged, this, &OverviewTab::readOutChanged);
  plots_.push_back({view, std::move(build), mapped});
  return view;
}

PlotView* OverviewTab::addPlot(const QString& name, Builder build) {
  PlotView* view = addPlot(new PlotView, std::move(build));
  view->setObjectName(name);
  return view;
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

  predictions_ = new QWidget;
  predictions_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* layout = new QVBoxLayout(predictions_);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(view, 1);
  layout->addWidget(inspectedMethod_, 0, Qt::AlignHCenter);
  return predictions_;
}

std::optional<Figure> OverviewTab::mapOf(const RunResult& run, const Method& method) const {
  const MethodResult* result = run.find(method);
  if (result == nullptr) return std::nullopt;
  MapStyle style = workspace_.appearance().maps;
  style.testPoints |= drawing_.active();
  std::optional<Figure> figure = decisionMap(run, *result, style);
  if (figure && drawing_.active()) removeRims(*figure);
  if (const auto& sketch = workspace_.document().source.sketch;
      figure && sketch && drawing_.active()) {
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

std::optional<Figure> OverviewTab::figureOf(const Plot& plot) const {
  if (workspace_.result()) return plot.build(*workspace_.result());
  const auto& sketch = workspace_.document().source.sketch;
  if (!sketch) return std::nullopt;
  return plot.mapped != nullptr ? sheetFigure(*sketch, *plot.mapped) : Figure();
}

void OverviewTab::arrange() {
  const RunResult* run = workspace_.result().get();
  Qt::Orientations navigable;
  if (run != nullptr)
    navigable = run->scene->oneInput ? Qt::Horizontal : Qt::Horizontal | Qt::Vertical;
  QStringList names;
  for (MapPanel* panel : maps_) {
    const MethodResult* result = run != nullptr ? run->find(panel->method()) : nullptr;
    panel->setVisible(
        (run != nullptr ? run->settings : workspace_.settings()).uses(panel->method()));
    panel->setRefusal(result != nullptr ? result->refusal : std::nullopt);
    panel->plot().setNavigable(navigable, drawing_.active());
    if (result != nullptr && !result->refusal) names << toQt(panel->method().name);
  }
  predictions_->setVisible(run != nullptr && run->data->inputs() > 2);
  const MethodResult* shown = run != nullptr ? inspected(*run) : nullptr;
  setEntries(inspectedMethod_, names,
             shown != nullptr ? names.indexOf(toQt(shown->method->name)) : -1);
}

void OverviewTab::refresh() {
  arrange();
  for (Plot& plot : plots_) plot.due = true;
  if (!nextDraw_.isActive()) {
    nextPlot_ = 0;
    nextDraw_.start();
  }
}

/// Draws one plot per turn of the event loop, so that input never waits for them all. They take
/// turns, so that a stream of results cannot starve the last.
void OverviewTab::drawNext() {
  const Theme& theme = Theme::of(workspace_.appearance().dark);
  for (std::size_t visited = 0; visited < plots_.size(); ++visited) {
    Plot& plot = plots_[nextPlot_++ % plots_.size()];
    if (!std::exchange(plot.due, false)) continue;
    std::optional<Figure> figure = figureOf(plot);
    if (figure) {
      // Even a picture that is already behind restarts the wait for the veil.
      plot.view->setStale(false);
      plot.view->setStale(!workspace_.resultIsCurrent());
    }
    if (!figure) figure = plot.view->figure();  // The theme may have changed.
    if (plot.view->show(std::move(*figure), theme)) {
      return nextDraw_.start();
    }
  }
}

}  // namespace bochner
