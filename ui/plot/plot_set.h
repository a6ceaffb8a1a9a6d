#pragma once

#include <QTimer>
#include <functional>
#include <optional>
#include <vector>

#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Keeps a tab's plots up to date. It draws one per turn of the event loop, so that input never
/// waits for them all, and none while the tab is out of sight.
class PlotSet : public QObject {
  Q_OBJECT

 public:
  /// Nothing while there is nothing newer to show: the last picture then stays.
  using Builder = std::function<std::optional<Figure>()>;

  /// `isCurrent` says whether what the builders return is of the present settings.
  PlotSet(const Workspace& workspace, const Tab& tab, std::function<bool()> isCurrent);

  PlotView* add(PlotView* view, Builder build);
  PlotView* add(const QString& name, Builder build);

  void markStale();
  void refresh();

 signals:
  void readOutChanged(const QString& text);

 private:
  struct Plot {
    PlotView* view;
    Builder build;
    bool due = false;
  };

  void clear();
  void lineUp();
  void drawNext();

  const Workspace& workspace_;
  const Tab& tab_;
  std::function<bool()> isCurrent_;
  std::vector<Plot> plots_;
  QTimer nextDraw_;
  QTimer lineUpDue_;
  std::size_t nextPlot_ = 0;
};

}  // namespace bochner
