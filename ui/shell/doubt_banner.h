#pragma once

#include <QAction>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <optional>
#include <set>

#include "core/analyses/doubts.h"
#include "ui/state/loader.h"

namespace bochner {

class LessonPlayer;
class Workspace;

/// Shows the first doubt about the present fits, with its way out as a button. A lesson explains
/// its own failures, so there the plots' notes are enough.
class DoubtBanner : public QFrame {
 public:
  DoubtBanner(Workspace& workspace, Loader& loader, const LessonPlayer& lessons, QAction& tune);

 private:
  void refresh();
  void showDoubt(const Doubt& doubt, const Method& method);

  Workspace& workspace_;
  const LessonPlayer& lessons_;
  QLabel* message_;
  QPushButton* remedy_ = new QPushButton;
  std::optional<Doubt> shown_;
  std::set<Doubt::Kind> dismissed_;
};

}  // namespace bochner
