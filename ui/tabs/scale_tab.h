#pragma once

#include <QLabel>
#include <QPushButton>

#include "ui/tabs/tab_widget.h"

namespace bochner {

/// Time, memory and test error against the number of rows, and error against time.
class ScaleTab : public TabWidget {
  Q_OBJECT

 public:
  ScaleTab(Workspace& workspace, QAction& train, QAction& reproduce);

 private:
  void showWhatWaits();

  const Workspace& workspace_;

  QLabel* waiting_;
  QPushButton* train_;
};

}  // namespace bochner
