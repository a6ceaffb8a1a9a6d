#pragma once

#include <QWidget>

#include "ui/tabs/tab_widget.h"

namespace bochner {

class Advisor;
class Pinboard;
class Sweeper;

/// Sweeps or pinned runs, above Tune and Recommend D; or the leaderboard.
class CompareTab : public TabWidget {
  Q_OBJECT

 public:
  CompareTab(Workspace& workspace, Sweeper& sweeper, Pinboard& pins, Advisor& advisor);
};

/// Tune and Recommend D, with what they found.
QWidget* adviceBar(Workspace& workspace, Advisor& advisor);

}  // namespace bochner
