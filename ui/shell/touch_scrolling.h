#pragma once

class QObject;

namespace bochner {

/// For as long as `owner` lives, a finger that moves up or down scrolls the text, panel or list
/// under it. A mouse, and a finger on a slider or a plot, act as before.
void scrollByTouch(QObject& owner);

}  // namespace bochner
