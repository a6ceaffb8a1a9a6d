#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <optional>

#include "core/analyses/decision_maps.h"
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
  /// Shows why the method is refused, if it is. `maps` is null while there are none.
  void follow(const DecisionMaps* maps);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void keepShape();
  void navigate(const bochner::Box& window);

  Workspace& workspace_;
  const Method& method_;
  PlotView* plot_ = new PlotView;
  QFrame* notice_ = new QFrame;
  QLabel* reason_;
  QPushButton* remedy_ = new QPushButton;
  QPushButton* train_;
  const KernelShape* suggestedKernel_ = nullptr;
  DataSource mapped_;
};

}  // namespace bochner
