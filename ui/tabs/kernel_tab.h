#pragma once

#include <QWidget>
#include <functional>

#include "ui/plot/sheet_view.h"
#include "ui/tabs/tab_widget.h"

namespace bochner {

class Workspace;

/// Inside the features: the kernel's shape, single draws, Gram matrices and error bounds.
class KernelTab : public TabWidget {
  Q_OBJECT

 public:
  explicit KernelTab(Workspace& workspace);

 private:
  QWidget* stepper();
  void change(const std::function<void(KernelView&)>& edit);
  bool hasProbe() const;

  Workspace& workspace_;

  SheetView* sheet_;
};

}  // namespace bochner
