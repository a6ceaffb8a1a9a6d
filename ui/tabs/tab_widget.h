#pragma once

#include <QWidget>
#include <functional>

#include "ui/plot/plot_set.h"

namespace bochner {

class Advisor;
class Drawing;
class Loader;
class Pinboard;
class Sweeper;

/// What the widget of every tab has: its plots, which are drawn only while it is in sight.
class TabWidget : public QWidget {
 public:
  /// The plots are stale unless the workspace's result is current.
  TabWidget(const Workspace& workspace, const Tab& tab)
      : TabWidget(workspace, tab, [&workspace] { return workspace.resultIsCurrent(); }) {}
  TabWidget(const Workspace& workspace, const Tab& tab, std::function<bool()> isCurrent)
      : plots_(workspace, tab, std::move(isCurrent)) {}

  const PlotSet& plots() const { return plots_; }

 protected:
  PlotSet plots_;
};

/// The parts of the window that a tab's widget may use.
struct TabParts {
  Workspace& workspace;
  Loader& loader;
  Drawing& drawing;
  Sweeper& sweeper;
  Pinboard& pins;
  Advisor& advisor;
  QAction& train;
  QAction& reproduce;
};

/// A tab with no controls of its own needs no widget of its own: it gets a SheetTab.
TabWidget* makeTabWidget(const Tab& tab, const TabParts& parts);

}  // namespace bochner
