#include "ui/pages/plot_board.h"

#include "core/base/text.h"
#include "core/figures/decision_map.h"
#include "core/figures/layout.h"
#include "core/io/files/qt_text.h"
#include "core/views/figure_catalogue.h"
#include "ui/pages/columns_page.h"
#include "ui/pages/leaderboard_page.h"
#include "ui/pages/measures_page.h"
#include "ui/pages/pins_page.h"
#include "ui/pages/rows_page.h"
#include "ui/state/drawing.h"
#include "ui/state/pinboard.h"
#include "ui/state/sweeper.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

using Follows = Plot::Follows;

QWidget* makePanel(Panel panel, const PageParts& parts, PlotSet& plots) {
  switch (panel) {
    case Panel::Columns:
      return new ColumnsPage(parts.workspace, parts.loader, plots);
    case Panel::Rows:
      return new RowsPage(parts.workspace, plots);
    case Panel::Measures:
      return new MeasuresPage(parts.workspace);
    case Panel::Pins:
      return new PinsPage(parts.workspace, parts.pins, parts.pin);
    case Panel::Leaderboard:
      return new LeaderboardPage(parts.workspace, parts.advisor);
  }
  return nullptr;
}

/// A plot's first figure has the plot's id, and the others have their numbers after that.
QString nameOfPane(const Plot& plot, const Panes& panes, std::size_t position) {
  if (!panes[position].name.empty()) return toQt(panes[position].name);
  return toQt(plot.id) + (position == 0 ? QString() : QString("-%1").arg(position + 1));
}

}  // namespace

PlotBoard::PlotBoard(const PageParts& parts)
    : parts_(parts),
      workspace_(parts.workspace),
      plots_(workspace_),
      pointer_(workspace_, parts.drawing),
      caveats_(noteLabel()) {
  caveats_->setObjectName("map-caveats");
  caveats_->setParent(this);
  caveats_->hide();
  const auto following = [this](Follows follows) {
    return [this, follows] {
      redraw([follows](const Plot& plot) { return plot.follows == follows; });
    };
  };
  const auto all = [this] { redraw([](const Plot&) { return true; }); };
  connect(&workspace_, &Workspace::resultChanged, this, &PlotBoard::refresh);
  for (const auto signal : {&Workspace::viewChanged, &Workspace::rowChosen})
    connect(&workspace_, signal, this, all);
  connect(&workspace_, &Workspace::documentChanged, this, [this] {
    redraw([this](const Plot& plot) {
      return plot.follows == Follows::Sweep ||
             (plot.follows == Follows::Drawing && workspace_.document().source.sketch());
    });
  });
  for (const auto signal : {&Pinboard::pinsChanged, &Pinboard::choiceChanged})
    connect(&parts.pins, signal, this, following(Follows::Pins));
  connect(&parts.sweeper, &Sweeper::stateChanged, this, following(Follows::Sweep));
  // A sweep's first cells are drawn at once, and the rest in batches.
  sweepDue_.setSingleShot(true);
  connect(&sweepDue_, &QTimer::timeout, this, following(Follows::Sweep));
  connect(&parts.sweeper, &Sweeper::tableChanged, this, [this] {
    const auto& entries = parts_.sweeper.table()->entries();
    if (!sweepDue_.isActive()) sweepDue_.start(entries.at(1 % entries.size()) ? 120 : 0);
  });
  connect(&pointer_, &PlotPointer::refused, this, all);
  refresh();
}

// The tables refer to the members, so they go first.
PlotBoard::~PlotBoard() {
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

std::vector<PlotBoard::Place> PlotBoard::placesOfPage() const {
  std::vector<Place> all;
  for (const Plot* plot : plotsOn(workspace_.page(), workspace_.view(), workspace_.subject())) {
    const auto shown = shown_.find(plot);
    for (std::size_t k = 0; shown != shown_.end() && k < shown->second.widgets.size(); ++k)
      all.push_back({plot, k, shown->second.widgets[k]});
  }
  return all;
}

const PlotBoard::Place* PlotBoard::placeOf(const QWidget* widget) const {
  const auto found = std::ranges::find_if(places_, [&](const Place& place) {
    return place.widget == widget || place.widget->isAncestorOf(widget);
  });
  return found != places_.end() ? &*found : nullptr;
}

std::string PlotBoard::caption() const {
  std::vector<SharedResult> results;
  const SweepTable* sweep = nullptr;
  for (const Plot* plot : workspace_.plots()) {
    const PlotInput input = inputOf(*plot);
    if (plot->follows == Follows::Pins) return {};
    if (plot->follows == Follows::Sweep) sweep = input.sweep;
    if (input.results[0]) results.push_back(input.results[0]);
  }
  return workspace_.result() ? captionOf(*workspace_.result(), results, sweep) : "";
}

void PlotBoard::setPresented(bool presented) {
  presented_ = presented;
  for (PlotView* plot : findChildren<PlotView*>()) plot->setPresented(presented);
}

void PlotBoard::redraw(const std::function<bool(const Plot&)>& which) {
  for (auto& [plot, shown] : shown_) shown.due |= which(*plot);
  refresh();
}

void PlotBoard::refresh() {
  const PlotList& plots = workspace_.plots();
  for (auto& [plot, shown] : shown_) {
    if (std::ranges::count(plots, plot) > 0) continue;
    shown.drawnFrom = {};
    shown.due = true;
  }
  const std::optional<Enlarged>& enlarged = workspace_.view().enlarged;
  std::vector<Place> places;
  bool changed = false;
  for (const Plot* plot : plots) {
    Shown& shown = shown_[plot];
    changed |= update(*plot, shown);
    const bool alone = enlarged && enlarged->plot == plot && enlarged->figure &&
                       *enlarged->figure < shown.widgets.size();
    for (std::size_t k = 0; k < shown.widgets.size(); ++k) {
      if (!alone || k == enlarged->figure) places.push_back({plot, k, shown.widgets[k]});
    }
  }
  if (changed || places != places_) {
    showPlaces(places);
    showSharedCaveats();
    arrange();
  }
  plots_.checkStaleness();
}

/// Returns whether the plot had to be made again.
bool PlotBoard::update(const Plot& plot, Shown& shown) {
  if (plot.panel) {
    if (!shown.widgets.empty()) return false;
    shown.widgets = {makePanel(*plot.panel, parts_, plots_)};
    shown.widgets[0]->setParent(this);
    return true;
  }
  const PlotInput input = inputOf(plot);
  if (!std::exchange(shown.due, false) && input.results == shown.drawnFrom) return false;
  shown.drawnFrom = input.results;
  if (input.results[0] || plot.needs[0] == nullptr || plot.drawsAtOnce) {
    shown.panes = plot.draw(input);
  } else {
    for (Pane& pane : shown.panes) pane.figure.reset();
  }
  shown.widgets.clear();
  for (std::size_t k = 0; k < shown.panes.size(); ++k) {
    PlotView* view = viewNamed(nameOfPane(plot, shown.panes, k), plot);
    shown.widgets.push_back(view);
    pointer_.prepare(*view, plot);
    plots_.refresh(view);
  }
  return true;
}

PlotInput PlotBoard::inputOf(const Plot& plot) const {
  PlotInput input{workspace_.document(),
                  workspace_.view(),
                  {},
                  parts_.pins.pins(),
                  parts_.pins.chosen(),
                  parts_.sweeper.isOfPresentData() ? parts_.sweeper.table() : nullptr,
                  {true, workspace_.trace(), workspace_.chosenRow(), parts_.drawing.active()}};
  for (std::size_t k = 0; k < plot.needs.size(); ++k) {
    const Analysis* analysis = plot.needs.at(k);
    if (analysis != nullptr &&
        (analysis->pace != Analysis::Pace::Refinement || workspace_.isCurrent(*analysis)))
      input.results.at(k) = workspace_.resultOf(*analysis);
  }
  return input;
}

bool PlotBoard::isCurrent(const Plot& plot) const {
  if (plot.follows == Follows::Sweep) return parts_.sweeper.isCurrent();
  // A drawing with too few points has no fit to wait for.
  const auto sketch = workspace_.document().source.sketch();
  if (plot.follows == Follows::Drawing && sketch && !sketch->canBeLearned()) return true;
  return std::ranges::all_of(plot.needs, [this](const Analysis* analysis) {
    return analysis == nullptr || analysis->pace == Analysis::Pace::Refinement ||
           workspace_.isCurrent(*analysis);
  });
}

PlotView* PlotBoard::viewNamed(const QString& name, const Plot& plot) {
  if (const auto known = views_.find(name); known != views_.end()) return known->second;
  const auto pane = [this, name, &plot] { return paneIn(views_.at(name), plot); };
  PlotView* view = views_[name] = plots_.add(
      name, [pane] { return pane() != nullptr ? pane()->figure : std::nullopt; },
      [this, pane, &plot] { return pane() != nullptr && pane()->figure && isCurrent(plot); });
  view->setParent(this);
  view->setMinimumSize(1, 1);
  view->setPresented(presented_);
  if (plot.follows == Follows::Sweep) view->veilAtOnce();
  pointer_.attach(*view, plot);
  return view;
}

const Pane* PlotBoard::paneIn(const QWidget* view, const Plot& plot) const {
  const Shown& shown = shown_.at(&plot);
  const auto found = std::ranges::find(shown.widgets, view);
  return found != shown.widgets.end() ? &shown.panes[found - shown.widgets.begin()] : nullptr;
}

/// The newest figure of a place. It is null for a table.
const Figure* PlotBoard::figureAt(const Place& place) const {
  if (place.plot->panel) return nullptr;
  const std::optional<Figure>& figure = shown_.at(place.plot).panes[place.figure].figure;
  return figure ? &*figure : &static_cast<const PlotView*>(place.widget)->figure();
}

/// What all the maps of a table would say is said once, under the page.
void PlotBoard::showSharedCaveats() {
  const auto* maps = dynamic_cast<const DecisionMaps*>(workspace_.resultOf(analyses::kMaps).get());
  const std::vector<std::string> shared = maps != nullptr && maps->source.dataset()
                                              ? sharedCaveats(*maps, *maps->scene, maps->baselines)
                                              : std::vector<std::string>();
  bool anyMap = false;
  for (const Place& place : places_) {
    if (place.plot->pointer != Pointer::Map || place.plot->needs[0] != &analyses::kMaps) continue;
    static_cast<PlotView*>(place.widget)->omitCaveats(shared);
    anyMap = true;
  }
  setNote(caveats_, anyMap ? toQt(asSentences(shared)) : QString());
}

void PlotBoard::showPlaces(const std::vector<Place>& places) {
  if (places == places_) return;
  const std::vector<Place> earlier = std::exchange(places_, places);
  for (const Place& place : earlier) {
    if (std::ranges::count(places, place.widget, &Place::widget) == 0) place.widget->hide();
  }
  for (const Place& place : places) {
    if (!place.widget->isHidden()) continue;
    // The wait before the veil starts anew, as the picture is usually only a moment away.
    if (auto* view = qobject_cast<PlotView*>(place.widget)) {
      view->setStale(false);
      view->setStale(true);
      plots_.refresh(view);
    }
  }
  arrange();
  for (const Place& place : places) place.widget->show();
  emit arranged();
}

void PlotBoard::arrange() {
  QRect room = rect().marginsRemoved({6, 0, 6, 2});
  if (!caveats_->isHidden()) {
    const int height = caveats_->heightForWidth(room.width() - 20);
    caveats_->setGeometry(room.left() + 10, room.bottom() - height, room.width() - 20, height);
    room.setBottom(room.bottom() - height - 2);
  }
  const auto shareOf = [this](const Place& place) -> std::optional<double> {
    if (!place.plot->panel) return figureAt(place)->ownRow;
    return place.plot->panel == Panel::Pins
               ? std::nullopt
               : std::optional(place.plot->panel == Panel::Measures ? 0.85 : 1.6);
  };
  std::vector<FigureGroup> groups;
  for (std::size_t k = 0; k < places_.size(); ++k) {
    if (k == 0 || places_[k].plot != places_[k - 1].plot)
      groups.push_back({0, shareOf(places_[k]).has_value()});
    ++groups.back().count;
  }
  std::vector<std::span<const Place>> rows;
  // A plot that keeps its shape loses more to its heading than to its sides, so those go side by
  // side.
  const bool allSquare = std::ranges::all_of(places_, [this](const Place& place) {
    return figureAt(place) != nullptr && figureAt(place)->x.sharedUnits;
  });
  std::vector<RowNeed> needs;
  std::span<const Place> left = places_;
  for (const std::size_t length : rowLengths(
           groups, (allSquare ? 1.4 : 1) * room.width() / std::max<double>(room.height(), 1))) {
    const Place& first = rows.emplace_back(left.first(length))[0];
    left = left.subspan(length);
    // Maps have more in them than curves do, so a row of maps is a little higher. But a map that
    // keeps its shape cannot use more height than its width allows.
    RowNeed& need = needs.emplace_back(
        RowNeed{shareOf(first).value_or(first.plot->pointer == Pointer::Map ? 1.25 : 1)});
    if (const Figure* figure = figureAt(first); figure != nullptr && figure->x.sharedUnits)
      need.most = 0.85 * room.width() / static_cast<double>(length) + 6 * fontMetrics().height();
  }
  const std::optional<double> earlierShape = std::exchange(mapShape_, std::nullopt);
  const std::vector<double> heights = rowHeights(needs, room.height());
  int top = room.top();
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const auto height = static_cast<int>(heights[k]);
    arrangeRow(rows[k], {room.left(), std::exchange(top, top + height), room.width(), height});
  }
  if (mapShape_ != earlierShape)
    QTimer::singleShot(0, this, [this] { workspace_.setMapShape(mapShape_); });
}

void PlotBoard::arrangeRow(std::span<const Place> row, const QRect& room) {
  const auto count = static_cast<int>(row.size());
  QSize cell(room.width() / count, room.height());
  if (const Figure* figure = figureAt(row[0])) {
    // A map with much room to its sides shows more of the plane, and is never stretched.
    const double shape = cell.width() / std::max<double>(cell.height(), 1);
    const bool widens =
        row[0].plot->pointer == Pointer::Map && shape > 1.55 && !parts_.drawing.active();
    if (widens && figure->x.sharedUnits)
      mapShape_ = std::min(std::round(4 * 1.15 * shape) / 4, 1.75);
    if (!mapShape_ || !widens)
      cell.setWidth(std::min(cell.width(), static_cast<int>(cell.height() * widestShape(*figure))));
    if (!figure->ownRow) cell.setHeight(std::min(cell.height(), cell.width() * 5 / 4 + 80));
  }
  QPoint corner = room.center() - QPoint(cell.width() * count - 1, cell.height() - 1) / 2;
  for (const Place& place : row) {
    place.widget->setGeometry({corner, cell});
    corner.rx() += cell.width();
  }
}

}  // namespace bochner
