#pragma once

#include <QObject>
#include <QTimer>
#include <functional>

#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Keeps plots up to date. It draws one per turn of the event loop, so that input never waits for
/// them all, and none that is out of sight.
class PlotSet : public QObject {
  Q_OBJECT

 public:
  /// Nothing while there is nothing newer to show: the last picture then stays.
  using Builder = std::function<std::optional<Figure>()>;

  explicit PlotSet(const Workspace& workspace);

  /// `isCurrent` says whether what `build` returns is of the present settings.
  PlotView* add(const QString& name, Builder build, std::function<bool()> isCurrent);
  /// Marks the plots that are not current, and draws again those that are no longer stale.
  void checkStaleness();
  void refresh(const PlotView* view);

 signals:
  void readOutChanged(const QString& text);

 private:
  struct Entry {
    PlotView* view;
    Builder build;
    std::function<bool()> isCurrent;
    bool due = false;
  };

  void refreshAll();
  void clear();
  void lineUp();
  void drawNext();

  const Workspace& workspace_;
  std::vector<Entry> plots_;
  QTimer nextDraw_;
  QTimer lineUpDue_;
  std::size_t nextPlot_ = 0;
};

}  // namespace bochner
