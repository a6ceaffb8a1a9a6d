#pragma once

#include <QWidget>

namespace bochner {

/// A text box would take Ctrl+E, Ctrl+K and others for its own editing. This gives them to the
/// window's actions, unless there is typing to undo or a plain value to paste.
void putShortcutsFirst(QWidget& window);

}  // namespace bochner
