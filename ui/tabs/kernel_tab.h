#pragma once

#include <QWidget>

#include "ui/plot/sheet_view.h"

namespace bochner {

class Workspace;

/// Inside the features: the kernel's shape, single draws, Gram matrices and error bounds.
class KernelTab : public QWidget {
  Q_OBJECT

 public:
  explicit KernelTab(Workspace& workspace);

  const PlotSet& plots() const { return plots_; }

 private:
  QWidget* stepper();
  void change(const std::function<void(KernelView&)>& edit);
  bool hasProbe() const;

  Workspace& workspace_;
  PlotSet plots_;
  SheetView* sheet_;
};

}  // namespace bochner
