#pragma once

#include <QAction>
#include <QCheckBox>
#include <QVBoxLayout>
#include <QWidget>
#include <functional>

#include "ui/state/workspace.h"

namespace bochner {

class Animator;
class Loader;

/// Actions of the menus that also have a button in the panel.
struct PanelActions {
  QAction& open;
  QAction& importOptions;
  QAction& newDraw;
  QAction& findBest;
  QAction& fitByEvidence;
};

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

Section* dataSection(Workspace& workspace, Loader& loader, const PanelActions& actions);
Section* kernelSection(Workspace& workspace);
Section* methodSection(Workspace& workspace, Animator& animator, const PanelActions& actions);
Section* moreSection(Workspace& workspace, const PanelActions& actions);

/// A box that says whether the method is trained.
QCheckBox* methodBox(Workspace& workspace, Section& section, const Method& method);

/// Adds a check box that shows and sets the field.
QCheckBox* addSwitch(Section& section, Workspace& workspace, const SwitchField& field);

/// All the sections, one above the other.
QWidget* settingsPanel(Workspace& workspace, Loader& loader, Animator& animator,
                       const PanelActions& actions);

}  // namespace bochner
