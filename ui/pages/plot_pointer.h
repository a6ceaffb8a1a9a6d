#pragma once

#include "core/figures/spectrum_editor.h"
#include "core/figures/threshold_figures.h"
#include "ui/plot/plot_view.h"
#include "ui/state/drawing.h"

namespace bochner {

/// What clicks and drags do on each kind of plot.
class PlotPointer : public QObject {
  Q_OBJECT

 public:
  PlotPointer(Workspace& workspace, Drawing& drawing) : workspace_(workspace), drawing_(drawing) {}

  /// Connects a new view of the plot.
  void attach(PlotView& view, const Plot& plot);
  /// Tells the view whether a drag pans it or draws on it, which depends on the present result.
  void prepare(PlotView& view, const Plot& plot) const;

 signals:
  /// A map was moved further than it can go, and must be put back.
  void refused();

 private:
  const DecisionMaps* mapsOf(const Plot& plot) const;
  void navigate(const Plot& plot, const Box& window);
  void pickRow(const Plot& plot, const Figure& map, Point position);
  void turnLift(const Stroke& stroke);
  void editSpectrum(const Figure& shown, const Stroke& stroke);
  void chooseColumn(const Figure& bars, Point position);
  void dragThreshold(ThresholdPlot plot, const Stroke& stroke);

  Workspace& workspace_;
  Drawing& drawing_;
  Point lastPosition_;                    ///< Where the drag that turns the lift has got to.
  std::optional<SpectrumEditor> editor_;  ///< The editor of the latest drag on the spectrum.
};

}  // namespace bochner
