#pragma once

namespace bochner::platform {

/// Sets up the standard streams to carry UTF-8 unchanged. This affects the whole process.
void prepareStandardStreams();

bool standardErrorIsTerminal();

/// Whether there is a display on which a window could open.
bool hasDisplay();

/// Whether a file that the user has opened can be opened again after the program has ended. A page
/// in a browser is given only a copy.
bool filesOutlastProgram();

/// The name of a Qt platform plug-in that has the system's fonts and needs no display, for drawing
/// figures into files.
const char* qtPlatformForFiles();

}  // namespace bochner::platform
