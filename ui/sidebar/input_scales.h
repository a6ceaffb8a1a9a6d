#pragma once

#include "ui/sidebar/sections.h"

namespace bochner {

/// A switch, Learn and the bars. They are in sight for a table with several inputs, and for any
/// data while its scales are not equal.
void addInputScales(Section& section, Workspace& workspace);

/// The switch alone, for the data that has none in sight.
void addInputScalesSwitch(Section& section, Workspace& workspace);

}  // namespace bochner
