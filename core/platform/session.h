#pragma once

#include <string>

namespace bochner::platform {

bool standardErrorIsTerminal();

/// Whether there is a display on which a window could open.
bool hasDisplay();

/// The word as the system's shell must be given it.
std::string quotedForShell(const std::string& word);

}  // namespace bochner::platform
