#pragma once

namespace bochner {

class Loader;
class Section;
class Workspace;

/// Adds the choice of which rows of a file are held out, and a sentence on what the test error then
/// means.
void addHoldOut(Section& section, Workspace& workspace, Loader& loader);

}  // namespace bochner
