#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "ui/plot/plot_set.h"
#include "ui/state/sweeper.h"

namespace bochner {

/// What to sweep, and the sweep as curves, heat maps or decision maps.
class SweepPage : public QWidget {
  Q_OBJECT

 public:
  SweepPage(Workspace& workspace, Sweeper& sweeper, PlotSet& plots);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  std::size_t separableSeries() const;
  std::optional<std::size_t> mappedSeries() const;
  void addPlot(std::size_t position);
  void showState();
  void redraw();

  Workspace& workspace_;
  Sweeper& sweeper_;
  PlotSet& plots_;
  QComboBox* shown_;
  std::vector<Measure> measures_;  ///< Its first entries.
  QLabel* remark_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* start_ = new QPushButton;
  QHBoxLayout* axes_ = new QHBoxLayout;
  QGridLayout* grid_ = new QGridLayout;
  std::vector<PlotView*> views_;
  std::vector<Figure> figures_;
  QTimer due_;
};

}  // namespace bochner
