#pragma once

#include <QComboBox>
#include <QTimer>
#include <functional>
#include <optional>
#include <vector>

#include "core/run/result.h"
#include "ui/panels/map_panel.h"
#include "ui/state/drawing.h"

namespace bochner {

/// A decision map per method, above kernel error, test error and time.
class OverviewTab : public QWidget {
  Q_OBJECT

 public:
  OverviewTab(Workspace& workspace, Drawing& drawing);

 signals:
  void readOutChanged(const QString& text);

 private:
  /// Nothing while the run has not reached what the plot shows.
  using Builder = std::function<std::optional<Figure>(const RunResult&)>;

  struct Plot {
    PlotView* view;
    Builder build;
    const Method* mapped;  ///< Null unless it is a decision map.
    bool due = false;
  };

  PlotView* addPlot(PlotView* view, Builder build, const Method* mapped = nullptr);
  PlotView* addPlot(const QString& name, Builder build);
  QWidget* predictionPanel();
  std::optional<Figure> mapOf(const RunResult& run, const Method& method) const;
  const MethodResult* inspected(const RunResult& run) const;

  std::optional<Figure> figureOf(const Plot& plot) const;

  void arrange();
  void refresh();
  void drawNext();

  Workspace& workspace_;
  const Drawing& drawing_;
  std::vector<MapPanel*> maps_;
  std::vector<Plot> plots_;
  QWidget* predictions_ = nullptr;
  QComboBox* inspectedMethod_ = nullptr;
  QTimer nextDraw_;
  std::size_t nextPlot_ = 0;
};

}  // namespace bochner
