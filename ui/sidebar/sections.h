#pragma once

#include <QAction>
#include <QVBoxLayout>
#include <QWidget>
#include <functional>

#include "ui/state/workspace.h"

namespace bochner {

class Animator;
class FileMenu;

/// A group of controls in the settings panel.
class Section : public QWidget {
 public:
  /// With an empty heading, it has none.
  Section(Workspace& workspace, const QString& heading);

  template <class Widget>
  Widget* add(Widget* widget) {
    layout_->addWidget(widget);
    return widget;
  }

  /// Side by side; the first takes the spare width.
  void addRow(std::initializer_list<QWidget*> widgets);

  /// Calls `refresh` now, and whenever the workspace changes or refuses a change.
  void follow(const std::function<void()>& refresh);

 private:
  Workspace& workspace_;
  QVBoxLayout* layout_;
};

Section* dataSection(Workspace& workspace, const FileMenu& files);
Section* kernelSection(Workspace& workspace);
Section* featureSection(Workspace& workspace, QAction& newDraw, Animator& animator);
Section* trainingSection(Workspace& workspace);
Section* moreSection(Workspace& workspace);

/// All the sections, one above the other.
QWidget* settingsPanel(Workspace& workspace, const FileMenu& files, QAction& newDraw,
                       Animator& animator);

}  // namespace bochner
