#pragma once

namespace bochner::platform {

/// Has the standard streams carry UTF-8 as it is. This affects the whole process.
void prepareStandardStreams();

bool standardErrorIsTerminal();

/// Whether there is a display on which a window could open.
bool hasDisplay();

/// Qt's name for a platform that has the system's fonts and needs no display.
const char* qtPlatformForFiles();

}  // namespace bochner::platform
