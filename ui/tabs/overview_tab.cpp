#include "ui/tabs/overview_tab.h"

#include <QSizePolicy>
#include <QVBoxLayout>
#include <QWidgetList>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/data_figures.h"
#include "core/figures/decision_map.h"
#include "core/figures/error_curves.h"
#include "core/figures/picture_figures.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/sketch_figure.h"
#include "core/figures/time_figure.h"
#include "core/io/files/qt_text.h"
#include "ui/tabs/drawing_bar.h"
#include "ui/tabs/map_options.h"
#include "ui/widgets/widgets.h"

namespace bochner {

OverviewTab::OverviewTab(Workspace& workspace, Drawing& drawing, QAction& train)
    : TabWidget(workspace, kOverviewTab),
      workspace_(workspace),
      drawing_(drawing),
      caveats_(noteLabel()) {
  caveats_->setObjectName("map-caveats");
  caveats_->setContentsMargins(10, 0, 6, 0);
  for (const Method& method : allMethods()) {
    auto* panel = maps_.emplace_back(new MapPanel(workspace, method, train));
    panel->setParent(this);
    panel->hide();
    plots_.add(&panel->plot(), [this, &method] { return mapOf(method); });
    // Puts the axes back if the workspace did not take their new range.
    connect(&panel->plot(), &PlotView::navigated, this, &OverviewTab::refresh);
    connect(&panel->plot(), &PlotView::stroked, &drawing, &Drawing::follow);
    connect(&panel->plot(), &PlotView::picked, this,
            [this, panel](Point position) { pickRow(position, panel->plot().figure()); });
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
  layout->addWidget(caveats_);
  layout->addLayout(bottom, 43);

  connect(&workspace, &Workspace::documentChanged, this, [this] {
    plots_.markStale();
    if (workspace_.document().source.sketch()) refresh();
  });
  connect(&workspace, &Workspace::mapsChanged, this, [this] {
    for (const MapPanel* panel : maps_) panel->plot().setStale(true);
    refresh();
  });
  connect(&workspace, &Workspace::resultChanged, this, &OverviewTab::refresh);
  connect(&workspace, &Workspace::appearanceChanged, this, &OverviewTab::refresh);
  connect(&workspace, &Workspace::rowChosen, &plots_, &PlotSet::refresh);
  refresh();
}

PlotView* OverviewTab::addPlot(const QString& name,
                               const std::function<std::optional<Figure>(const Overview&)>& build) {
  return plots_.add(name, [this, build]() -> std::optional<Figure> {
    if (const auto overview = workspace_.resultAs<Overview>()) return build(*overview);
    return workspace_.result() ? std::nullopt : std::optional(Figure());
  });
}

QWidget* OverviewTab::predictionPanel() {
  PlotView* view = addPlot("predictions", [this](const Fits& fits) {
    if (fits.source.dataset() && fits.source.dataset()->picture)
      return std::optional(pictureFigure(*fits.source.dataset()));
    const Method* method = inspected(fits);
    return method != nullptr ? predictionFigure(fits, *method) : Figure();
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
  const auto sketch = workspace_.document().source.sketch();
  if (!workspace_.result())
    return sketch ? emptySketchFigure(*sketch, method)
                  : Figure{.title = std::string(method.name), .titleInk = inkOf(method)};
  const auto maps = workspace_.resultAs<DecisionMaps>();
  if (!maps) return std::nullopt;
  MapStyle style = workspace_.appearance().maps;
  style.testPoints |= drawing_.active() && sketch && sketch->origin().rows == 0;
  std::optional<Figure> figure = mapFigure(*maps, method, style);

  if (figure && sketch && drawing_.active()) {
    if (maps->scene->home != sketch->frame()) return std::nullopt;  // The maps are of other data.
    if (!style.difference || !maps->scene->oneInput) showSketch(*figure, *sketch);
  }
  // The axes follow the pointer at once; the picture catches up.
  if (const auto& window = workspace_.maps().window; figure && window) {
    figure->x.range = window->x;
    if (!maps->scene->oneInput) figure->y.range = window->y;
  }
  if (const auto row = workspace_.chosenRow(); figure && row) markRow(*figure, *row, *maps);
  return figure;
}

void OverviewTab::pickRow(Point position, const Figure& map) {
  const auto maps = workspace_.resultAs<DecisionMaps>();
  if (!maps || !workspace_.resultIsCurrent()) return;
  const std::optional<RowPlace> row =
      rowNear(position, map, *maps->scene, workspace_.appearance().maps.testPoints);
  workspace_.chooseRow(row);
  if (!row) return;
  workspace_.changeAppearance([](Appearance& appearance) { appearance.rows = true; });
  emit workspace_.announced(tr("The Data tab shows this point's row."));
}

const Method* OverviewTab::inspected(const Fits& fits) const {
  const Method* chosen = nullptr;
  for (const Method* method : fits.acceptedMethods()) {
    if (chosen == nullptr || method == workspace_.appearance().inspected) chosen = method;
  }
  return chosen;
}

void OverviewTab::refresh() {
  const DecisionMaps* maps = workspace_.resultAs<DecisionMaps>().get();
  if (maps == nullptr && workspace_.result()) return;
  Qt::Orientations navigable;
  if (maps != nullptr)
    navigable = maps->scene->oneInput ? Qt::Horizontal : Qt::Horizontal | Qt::Vertical;
  const std::vector<std::string> shared = maps != nullptr && maps->source.dataset()
                                              ? sharedCaveats(*maps, *maps->scene, maps->baselines)
                                              : std::vector<std::string>();
  setNote(caveats_, toQt(join(shared, " · ")));
  QStringList names;
  QWidgetList shownPanels;
  for (MapPanel* panel : maps_) {
    if ((maps != nullptr ? maps->settings : workspace_.settings()).uses(panel->method()))
      shownPanels << panel;
    panel->follow(maps);
    panel->plot().omitCaveats(shared);
    panel->plot().setNavigable(navigable, drawing_.active());
    if (maps != nullptr && maps->settings.uses(panel->method()) &&
        maps->refusalOf(panel->method()) == nullptr)
      names << toQt(panel->method().name);
  }
  const bool picture = maps != nullptr && maps->scene->picture;
  if (picture || (maps != nullptr && maps->data->inputs() > 2)) shownPanels << predictions_;
  inspectedMethod_->setVisible(!picture);
  static_cast<QBoxLayout*>(layout())->setStretchFactor(
      top_, arrangeInGrid(*top_, shownPanels, 5) == 1 ? 57 : 100);
  const Method* shown = maps != nullptr ? inspected(*maps) : nullptr;
  setEntries(inspectedMethod_, names, shown != nullptr ? names.indexOf(toQt(shown->name)) : -1);
  plots_.refresh();
}

}  // namespace bochner
