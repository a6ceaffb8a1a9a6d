#pragma once

class QWidget;

namespace bochner {

class Workspace;

/// The strip of the tab without labels: its three pages, and the settings of the one in sight.
QWidget* unlabelledControls(Workspace& workspace);

}  // namespace bochner
