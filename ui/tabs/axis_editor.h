#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <array>

#include "ui/state/sweeper.h"

namespace bochner {

/// One setting of the sweep's plan, and the values that it takes.
class AxisEditor : public QWidget {
  Q_OBJECT

 public:
  /// The second of the two may be left out.
  AxisEditor(Workspace& workspace, const Sweeper& sweeper, std::size_t position);

 private:
  void chooseField(int entry);
  void commitRange();
  void refresh();

  Workspace& workspace_;
  const Sweeper& sweeper_;
  std::size_t position_;
  QComboBox* field_;
  QWidget* range_ = new QWidget;
  std::array<QLineEdit*, 2> ends_{};
  QSpinBox* steps_ = new QSpinBox;
};

}  // namespace bochner
