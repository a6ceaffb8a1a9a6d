#pragma once

#include <QFrame>

#include "ui/state/workspace.h"

namespace bochner {

/// Shows the workspace's problem, while it has one.
class ProblemBanner : public QFrame {
 public:
  explicit ProblemBanner(Workspace& workspace);
};

}  // namespace bochner
