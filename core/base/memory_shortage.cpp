#include "core/base/memory_shortage.h"

#include "core/base/text.h"
#include "core/platform/memory.h"

namespace bochner {

std::optional<std::string> memoryShortage(const std::string& what, double bytes) {
  constexpr double kNotWorthAsking = 32e6;
  if (bytes < kNotWorthAsking) return std::nullopt;
  const double available = platform::availableMemory();
  if (bytes <= available) return std::nullopt;
  return what + " needs about " + formatBytes(bytes) + " of memory, and " + formatBytes(available) +
         " is available.";
}

}  // namespace bochner
