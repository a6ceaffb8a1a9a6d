#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <optional>
#include <vector>

#include "core/training/result.h"
#include "ui/tabs/map_panel.h"
#include "ui/plot/plot_set.h"
#include "ui/state/drawing.h"

namespace bochner {

/// A decision map per method, above kernel error, test error and time.
class OverviewTab : public QWidget {
  Q_OBJECT

 public:
  OverviewTab(Workspace& workspace, Drawing& drawing, QAction& train);

  const PlotSet& plots() const { return plots_; }

 private:
  PlotView* addPlot(const QString& name,
                    const std::function<std::optional<Figure>(const RunResult&)>& build);
  QWidget* predictionPanel();
  std::optional<Figure> mapOf(const Method& method) const;
  const MethodResult* inspected(const RunResult& run) const;
  void refresh();

  Workspace& workspace_;
  const Drawing& drawing_;
  PlotSet plots_;
  std::vector<MapPanel*> maps_;
  QGridLayout* top_ = new QGridLayout;
  QWidget* predictions_ = nullptr;
  QComboBox* inspectedMethod_ = nullptr;
};

}  // namespace bochner
