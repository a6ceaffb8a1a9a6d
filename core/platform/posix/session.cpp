#include "core/platform/session.h"

#include <cstdlib>

#include <unistd.h>

#include "core/platform/shell.h"

namespace bochner::platform {

void prepareStandardStreams() {}

bool standardErrorIsTerminal() {
  return isatty(STDERR_FILENO) != 0;
}

bool hasDisplay() {
#ifdef __APPLE__
  return true;
#endif
  const auto isSet = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("QT_QPA_PLATFORM");
}

bool filesOutlastProgram() {
  return true;
}

const char* qtPlatformForFiles() {
  return "offscreen";
}

Shell nativeShell() {
  return Shell::Posix;
}

}  // namespace bochner::platform
