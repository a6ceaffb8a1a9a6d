#pragma once

#include <QWidget>

#include "ui/plot/plot_set.h"

namespace bochner {

class Advisor;
class Pinboard;
class Sweeper;

/// Sweeps or pinned runs, above Tune and Recommend D.
class CompareTab : public QWidget {
  Q_OBJECT

 public:
  CompareTab(Workspace& workspace, Sweeper& sweeper, Pinboard& pins, Advisor& advisor);

  const PlotSet& plots() const { return plots_; }

 private:
  PlotSet plots_;
};

/// Tune and Recommend D, with what they found.
QWidget* adviceBar(Workspace& workspace, Advisor& advisor);

}  // namespace bochner
