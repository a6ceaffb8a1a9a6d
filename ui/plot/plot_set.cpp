#include "ui/plot/plot_set.h"

#include <utility>

namespace bochner {

PlotSet::PlotSet(const Workspace& workspace, const Tab& tab, std::function<bool()> isCurrent)
    : workspace_(workspace), tab_(tab), isCurrent_(std::move(isCurrent)) {
  nextDraw_.setSingleShot(true);
  lineUpDue_.setSingleShot(true);
  lineUpDue_.setInterval(50);
  connect(&lineUpDue_, &QTimer::timeout, this, &PlotSet::lineUp);
  connect(&nextDraw_, &QTimer::timeout, this, &PlotSet::drawNext);
  connect(&workspace, &Workspace::appearanceChanged, this, &PlotSet::refresh);
  connect(&workspace, &Workspace::tabChanged, this, &PlotSet::refresh);
  connect(&workspace, &Workspace::dataReplaced, this, &PlotSet::clear);
}

PlotView* PlotSet::add(PlotView* view, Builder build) {
  connect(view, &PlotView::readOutChanged, this, &PlotSet::readOutChanged);
  connect(view, &PlotView::drawn, &lineUpDue_, qOverload<>(&QTimer::start));
  plots_.push_back({view, std::move(build)});
  return view;
}

PlotView* PlotSet::add(const QString& name, Builder build) {
  PlotView* view = add(new PlotView, std::move(build));
  view->setObjectName(name);
  return view;
}

void PlotSet::clear() {
  for (const Plot& plot : plots_) plot.view->show({}, Theme::of(workspace_.appearance().dark));
  refresh();
}

/// Plots in one row that have the same axes get the same room for their captions.
void PlotSet::lineUp() {
  const auto topOf = [](const PlotView* view) { return view->mapTo(view->window(), QPoint()).y(); };
  for (const Plot& plot : plots_) {
    if (!plot.view->isVisible()) continue;
    QMargins room;
    for (const Plot& other : plots_) {
      if (other.view->isVisible() && topOf(other.view) == topOf(plot.view) &&
          other.view->figure().x == plot.view->figure().x)
        room = room | other.view->ownRoom();
    }
    plot.view->setSharedRoom(room);
  }
}

void PlotSet::markStale() {
  for (const Plot& plot : plots_) plot.view->setStale(true);
}

void PlotSet::refresh() {
  if (!workspace_.shows(tab_)) return;
  for (Plot& plot : plots_) plot.due = true;
  if (nextDraw_.isActive()) return;
  nextPlot_ = 0;
  nextDraw_.start();
}

/// The plots take turns, so that a stream of results cannot starve the last.
void PlotSet::drawNext() {
  const Theme& theme = Theme::of(workspace_.appearance().dark);
  for (std::size_t visited = 0; visited < plots_.size(); ++visited) {
    Plot& plot = plots_[nextPlot_++ % plots_.size()];
    if (!std::exchange(plot.due, false)) continue;
    std::optional<Figure> figure = plot.build();
    if (figure) {
      // A new picture restarts the wait for the veil, even if it is already behind.
      if (!isCurrent_() && *figure != plot.view->figure()) plot.view->setStale(false);
      plot.view->setStale(!isCurrent_());
    }
    if (!figure) figure = plot.view->figure();  // The theme may have changed.
    if (plot.view->show(std::move(*figure), theme)) return nextDraw_.start();
  }
}

}  // namespace bochner
