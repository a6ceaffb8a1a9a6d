#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <optional>

#include "core/settings/validation.h"
#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"

namespace bochner {

/// A method's place on the Overview: its decision map or, if it cannot run, why not and the way
/// out. A long fit shows its cost and a Train button over the last map of the same data.
class MapPanel : public QWidget {
 public:
  MapPanel(Workspace& workspace, const Method& method, QAction& train);

  const Method& method() const { return method_; }
  PlotView& plot() const { return *plot_; }
  void setRefusal(const std::optional<Problem>& refusal);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void navigate(const bochner::Box& window);

  Workspace& workspace_;
  const Method& method_;
  PlotView* plot_ = new PlotView;
  QFrame* notice_ = new QFrame;
  QLabel* reason_;
  QPushButton* remedy_ = new QPushButton;
  QPushButton* train_;
  const Kernel* suggestedKernel_ = nullptr;
  DataSource mapped_;
};

}  // namespace bochner
