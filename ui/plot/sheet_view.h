#pragma once

#include <QVBoxLayout>
#include <QWidget>
#include <vector>

#include "core/figures/figure.h"
#include "ui/plot/plot_set.h"

namespace bochner {

/// Shows a sheet of up to two rows. Its plots are named NAME-ROW-COLUMN, from 1.
class SheetView : public QWidget {
 public:
  SheetView(const QString& name, PlotSet& plots);

  void setSheet(Sheet sheet);
  const std::vector<PlotView*>& row(std::size_t position) const { return views_.at(position); }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { keepShape(); }

 private:
  void keepShape();
  PlotSet& plots_;
  Sheet sheet_;
  std::array<std::vector<PlotView*>, 2> views_;
  std::array<QWidget*, 2> rows_{};
};

}  // namespace bochner
