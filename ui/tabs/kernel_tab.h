#pragma once

#include <QComboBox>
#include <QWidget>
#include <functional>

#include "core/figures/spectrum_editor.h"
#include "ui/plot/sheet_view.h"
#include "ui/state/stroke.h"
#include "ui/tabs/tab_widget.h"

namespace bochner {

class Workspace;

/// Inside the features: the kernel's shape, single draws, Gram matrices and error bounds; and the
/// pages on which a kernel is designed.
class KernelTab : public TabWidget {
  Q_OBJECT

 public:
  explicit KernelTab(Workspace& workspace);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QWidget* stepper();
  void change(const std::function<void(KernelView&)>& edit);
  bool hasProbe() const;
  void editSpectrum(const Stroke& stroke);

  Workspace& workspace_;

  SheetView* sheet_;
  QWidget* switches_ = new QWidget;
  QComboBox* pageList_;
  std::optional<SpectrumEditor> editor_;  ///< Of the latest drag.
};

}  // namespace bochner
