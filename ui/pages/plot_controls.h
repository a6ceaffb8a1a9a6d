#pragma once

#include <QWidget>

#include "ui/pages/page_parts.h"

namespace bochner {

/// The widget of one of the controls that stand above the plots. It hides its own parts wherever
/// they do not apply.
QWidget* makeControl(Control control, const PageParts& parts);

/// Calls `refresh` now, and whenever the workspace's document, view or results change.
void followWorkspace(const Workspace& workspace, QWidget* control,
                     const std::function<void()>& refresh);

/// A widget that holds some others in a line, and takes no room while they are all hidden.
QWidget* inLine(std::initializer_list<QWidget*> widgets);

// The controls that have files of their own.

QWidget* valueControls(const PageParts& parts);
QWidget* sweepControls(const PageParts& parts);
QWidget* sweepMeasureControl(const PageParts& parts);
QWidget* adviceBar(Workspace& workspace, Advisor& advisor);
QWidget* sliceControl(Workspace& workspace);
QWidget* classControl(Workspace& workspace);
QWidget* columnControl(Workspace& workspace, bool second);
QWidget* thresholdControl(Workspace& workspace);

}  // namespace bochner
