#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QShortcut>
#include <optional>
#include <string>
#include <vector>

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

  /// Hides all but the page's plots and the controls with those keys, until the user asks for the
  /// rest. With no list, it shows everything again.
  void confineTo(const std::optional<std::vector<std::string>>& keys);

  /// The strip of controls that stands in for the panel, for the window to place along its foot.
  QWidget& controls() { return *foot_; }

 signals:
  /// The user has asked for what confineTo() hid.
  void everythingShown();

 private:
  void addKeys(Animator& animator);
  /// From 1; 0 for the whole page.
  void enlarge(qsizetype number);
  void turn(int way);
  void describe();
  void showParts();

  Workspace& workspace_;
  LessonPlayer& lessonPlayer_;
  Parts parts_;
  Qt::WindowStates stateBefore_;
  QList<QShortcut*> keys_;
  QWidget* foot_ = new QWidget;
  QWidget* controls_;
  QWidget* confined_ = nullptr;  ///< The controls of confineTo(); null unless it has a list.
  bool presenting_ = false;
};

}  // namespace bochner
