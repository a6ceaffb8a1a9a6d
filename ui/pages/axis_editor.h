#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

#include "core/experiments/sweep.h"
#include "ui/state/workspace.h"

namespace bochner {

/// One setting of a plan, and the values that it takes.
class AxisEditor : public QWidget {
 public:
  /// A plan of the view, and what is particular to it.
  struct Plan {
    std::vector<AxisChoice> View::*axes;
    QString name;
    /// The axes that were made from the present plan, or null if they are not known yet.
    std::function<const SweepRequest*()> resolved;
    /// Whether the plan has only a few values, which are numbers around the present one.
    bool few = false;
  };

  /// The second of a plan's two settings may be left out.
  AxisEditor(Workspace& workspace, Plan plan, std::size_t position);

  void refresh();

 private:
  std::vector<AxisChoice> offered() const;
  AxisChoice startOf(const AxisChoice& choice) const;
  void setPlan(const std::vector<AxisChoice>& axes);
  void chooseField(int entry);
  void commitRange();

  Workspace& workspace_;
  Plan plan_;
  std::size_t position_;
  QComboBox* field_;
  QWidget* range_ = new QWidget;
  std::array<QLineEdit*, 2> ends_{};
  QSpinBox* steps_ = new QSpinBox;
};

}  // namespace bochner
