#include "ui/plot/plot_set.h"

#include <utility>

namespace bochner {

PlotSet::PlotSet(const Workspace& workspace) : workspace_(workspace) {
  nextDraw_.setSingleShot(true);
  lineUpDue_.setSingleShot(true);
  lineUpDue_.setInterval(50);
  connect(&lineUpDue_, &QTimer::timeout, this, &PlotSet::lineUp);
  connect(&nextDraw_, &QTimer::timeout, this, &PlotSet::drawNext);
  connect(&workspace, &Workspace::appearanceChanged, this, &PlotSet::refreshAll);
  connect(&workspace, &Workspace::plotsChanged, this, &PlotSet::refreshAll);
  connect(&workspace, &Workspace::dataReplaced, this, &PlotSet::clear);
}

PlotView* PlotSet::add(const QString& name, Builder build, std::function<bool()> isCurrent) {
  auto* view = new PlotView;
  view->setObjectName(name);
  connect(view, &PlotView::readOutChanged, this, &PlotSet::readOutChanged);
  connect(view, &PlotView::drawn, &lineUpDue_, qOverload<>(&QTimer::start));
  plots_.push_back({view, std::move(build), std::move(isCurrent)});
  return view;
}

void PlotSet::clear() {
  for (const Entry& plot : plots_) plot.view->show({}, Theme::of(workspace_.appearance().dark));
  refreshAll();
}

/// Plots in one row that have the same axes get the same room for their captions.
void PlotSet::lineUp() {
  const auto topOf = [](const PlotView* view) { return view->mapTo(view->window(), QPoint()).y(); };
  for (const Entry& plot : plots_) {
    if (!plot.view->isVisible()) continue;
    QMargins room;
    for (const Entry& other : plots_) {
      if (other.view->isVisible() && topOf(other.view) == topOf(plot.view) &&
          other.view->figure().x == plot.view->figure().x)
        room = room | other.view->ownRoom();
    }
    plot.view->setSharedRoom(room);
  }
}

void PlotSet::checkStaleness() {
  for (const Entry& plot : plots_) {
    if (!plot.view->isVisibleTo(plot.view->window()) || plot.isCurrent() != plot.view->isStale())
      continue;
    plot.view->isStale() ? refresh(plot.view) : plot.view->setStale(true);
  }
}

void PlotSet::refresh(const PlotView* view) {
  std::ranges::find(plots_, view, &Entry::view)->due = true;
  if (nextDraw_.isActive()) return;
  nextPlot_ = 0;
  nextDraw_.start();
}

void PlotSet::refreshAll() {
  for (const Entry& plot : plots_) refresh(plot.view);
}

/// The plots take turns, so that a stream of results cannot starve the last.
void PlotSet::drawNext() {
  const Theme& theme = Theme::of(workspace_.appearance().dark);
  for (std::size_t visited = 0; visited < plots_.size(); ++visited) {
    Entry& plot = plots_[nextPlot_++ % plots_.size()];
    if (!std::exchange(plot.due, false) || !plot.view->isVisibleTo(plot.view->window())) continue;
    std::optional<Figure> figure = plot.build();
    if (figure) {
      // A new picture restarts the wait for the veil, even if it is already behind.
      if (!plot.isCurrent() && *figure != plot.view->figure()) plot.view->setStale(false);
      plot.view->setStale(!plot.isCurrent());
    }
    if (!figure) figure = plot.view->figure();  // The theme may have changed.
    if (plot.view->show(std::move(*figure), theme)) return nextDraw_.start();
  }
}

}  // namespace bochner
