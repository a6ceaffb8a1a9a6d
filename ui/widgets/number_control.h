#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QSlider>
#include <optional>

#include "core/settings/fields.h"
#include "core/training/own_units.h"
#include "ui/state/workspace.h"

namespace bochner {

/// One numeric setting: its label, a box to type in and, if it has a usual range, a slider.
/// A setting left to training shows the value that training chose.
class NumberControl : public QWidget {
 public:
  enum class AutoBox { Hidden, Shown };

  NumberControl(Workspace& workspace, const NumberField& field, AutoBox autoBox = AutoBox::Hidden);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void addSlider();
  std::optional<double> valueInUse() const;
  double valueAt(int position) const;
  QString wordForAbsent() const;
  /// Present for a distance along a file's one input, which is shown and typed in its own units.
  std::optional<InputUnit> unit() const;
  void set(std::optional<double> value);
  void commitText();
  void refresh();

  Workspace& workspace_;
  const NumberField& field_;
  Interval sliderRange_;
  int ownGesture_ = -1;  ///< The latest drag of this slider.
  QLineEdit* box_ = new QLineEdit;
  QCheckBox* auto_ = nullptr;
  QSlider* slider_ = nullptr;
};

}  // namespace bochner
