#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include "ui/state/animator.h"

namespace bochner {

/// Chooses a numeric setting and its range, and plays it in the window or writes it as a GIF.
class AnimationDialog : public QDialog {
  Q_OBJECT

 public:
  AnimationDialog(Workspace& workspace, Animator& animator, QWidget* parent);

 private:
  void offerSettings();
  void suggestRange();
  /// Absent if a box cannot be used, which is then said.
  std::optional<Animation> chosen();

  Workspace& workspace_;
  std::vector<const NumberField*> fields_;
  QComboBox* setting_ = new QComboBox;
  QLineEdit* from_ = new QLineEdit;
  QLineEdit* to_ = new QLineEdit;
  QSpinBox* frames_ = new QSpinBox;
  QSpinBox* pace_ = new QSpinBox;
  QSpinBox* width_ = new QSpinBox;
  QLabel* fault_;
};

}  // namespace bochner
