#include "core/platform/session.h"

#include <cstdlib>

#include <unistd.h>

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

const char* qtPlatformForFiles() {
  return "offscreen";
}

std::string quotedForShell(const std::string& word) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:,+=@-";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

}  // namespace bochner::platform
