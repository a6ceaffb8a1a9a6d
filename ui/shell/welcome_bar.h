#pragma once

#include <QFrame>

#include "ui/state/workspace.h"

namespace bochner {

class LessonPlayer;

/// Says what the program is for, and leads to the first lesson. It shows on the first page, until
/// the user dismisses it for good, starts a lesson or opens a file.
class WelcomeBar : public QFrame {
 public:
  WelcomeBar(const Workspace& workspace, LessonPlayer& lessons);
};

}  // namespace bochner
