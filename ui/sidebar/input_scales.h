#pragma once

#include "ui/sidebar/sections.h"

namespace bochner {

/// A bar for each column's factor. They show while the factors are not all equal.
void addInputScaleBars(Section& section, Workspace& workspace);

/// The switch that gives each input a scale, and the button that learns them.
void addInputScalesSwitch(Section& section, Workspace& workspace);

}  // namespace bochner
