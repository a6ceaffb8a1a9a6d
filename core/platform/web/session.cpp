// A browser has no command line, so it needs only these parts of a session.

#include "core/platform/session.h"

#include "core/platform/shell.h"

namespace bochner::platform {

bool filesOutlastProgram() {
  return false;
}

Shell nativeShell() {
  return Shell::Posix;
}

}  // namespace bochner::platform
