#pragma once

#include <QAction>

#include "ui/state/animator.h"
#include "ui/state/workspace.h"

namespace bochner {

class Advisor;
class Drawing;
class Loader;
class Pinboard;
class Sweeper;

/// The parts of the window that plots, their tables and their controls may use.
struct PageParts {
  Workspace& workspace;
  Loader& loader;
  Drawing& drawing;
  Animator& animator;
  Sweeper& sweeper;
  Pinboard& pins;
  Advisor& advisor;
  QAction& train;
  QAction& pin;
  QAction& reproduce;
  QAction& exportPage;
};

}  // namespace bochner
