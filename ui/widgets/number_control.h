#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>
#include <optional>

#include "core/settings/fields.h"
#include "core/training/own_units.h"
#include "ui/state/workspace.h"

namespace bochner {

/// One numeric setting: its label, a box to type in and, if it has a usual range, a slider with a
/// button that compares five of its values. A setting left to training shows the value that
/// training chose.
class NumberControl : public QWidget {
 public:
  NumberControl(Workspace& workspace, const NumberField& field);

  std::optional<double> valueInUse() const;
  QString shownText() const { return box_->text(); }
  Interval sliderRange() const { return sliderRange_; }
  void set(std::optional<double> value);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void addSlider();
  double valueAt(int position) const;
  QString wordForAbsent() const;
  /// Present for a distance along a file's one input, which is shown and typed in its own units.
  std::optional<InputUnit> unit() const;
  void commitText();
  void refresh();

  Workspace& workspace_;
  const NumberField& field_;
  Interval sliderRange_;
  int ownGesture_ = -1;  ///< The latest drag of this slider.
  QLineEdit* box_ = new QLineEdit;
  QLabel* label_;
  QToolButton* auto_ = nullptr;  ///< It shows while the value is the user's own.
  QToolButton* compare_ = nullptr;
  QSlider* slider_ = nullptr;
};

}  // namespace bochner
