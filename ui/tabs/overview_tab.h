#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <functional>
#include <optional>
#include <vector>

#include "core/analyses/overview.h"
#include "ui/state/drawing.h"
#include "ui/tabs/map_panel.h"
#include "ui/tabs/tab_widget.h"

namespace bochner {

/// A decision map per method, above kernel error, test error and time.
class OverviewTab : public TabWidget {
  Q_OBJECT

 public:
  OverviewTab(Workspace& workspace, Drawing& drawing, QAction& train);

 private:
  PlotView* addPlot(const QString& name,
                    const std::function<std::optional<Figure>(const Overview&)>& build);
  QWidget* predictionPanel();
  std::optional<Figure> mapOf(const Method& method) const;
  /// The method whose predictions are plotted; null if all are refused.
  const Method* inspected(const Fits& fits) const;
  void refresh();
  void pickRow(Point position, const Figure& map);

  Workspace& workspace_;
  const Drawing& drawing_;

  QLabel* caveats_;
  std::vector<MapPanel*> maps_;
  QGridLayout* top_ = new QGridLayout;
  QWidget* predictions_ = nullptr;
  QComboBox* inspectedMethod_ = nullptr;
};

}  // namespace bochner
