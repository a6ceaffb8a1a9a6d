#pragma once

#include <QButtonGroup>
#include <QComboBox>
#include <QPushButton>

#include "ui/state/drawing.h"

namespace bochner {

/// The pen's tools and class. It shows while points can be drawn.
class DrawingBar : public QWidget {
 public:
  DrawingBar(Workspace& workspace, Drawing& drawing);

 private:
  void refresh();

  Workspace& workspace_;
  const Drawing& drawing_;
  QButtonGroup tools_;
  QComboBox* classes_;
  QPushButton* addClass_ = new QPushButton(tr("New class"));
};

}  // namespace bochner
