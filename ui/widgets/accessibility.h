#pragma once

namespace bochner {

/// Makes the whole application fit for a screen reader and a wheel. Sliders tell their setting's
/// real value, plots tell their finding, and descriptions hold no markup. A wheel that scrolls a
/// panel changes no control that passes under it. A second call does nothing.
void makeAccessible();

}  // namespace bochner
