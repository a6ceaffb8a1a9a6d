#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QShortcut>

namespace bochner {

class Animator;
class LessonPanel;
class PageArea;
class LessonPlayer;
class Workspace;

/// Shows the window full screen, in large type and with few controls, and takes a clicker's
/// keys. It is itself the line at the foot, with the settings and the keys.
class Presenter : public QLabel {
  Q_OBJECT

 public:
  struct Parts {
    QMainWindow& window;
    PageArea& pages;
    QWidget& welcome;
    QWidget& settings;
    LessonPanel& lesson;
  };

  Presenter(Workspace& workspace, LessonPlayer& lessonPlayer, Animator& animator, Parts parts);

  void setPresenting(bool presenting);

  /// The kernel, ℓ, λ and D, for the window to place. They show only in Present.
  QWidget& controls() { return *controls_; }

 private:
  void addKeys(Animator& animator);
  /// From 1; 0 for the whole page.
  void enlarge(qsizetype number);
  void turn(int way);
  void describe();
  void showPanel();

  Workspace& workspace_;
  LessonPlayer& lessonPlayer_;
  Parts parts_;
  Qt::WindowStates stateBefore_;
  QList<QShortcut*> keys_;
  QWidget* controls_;
  bool presenting_ = false;
};

}  // namespace bochner
