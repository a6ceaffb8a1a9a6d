#pragma once

#include <optional>
#include <string>

namespace bochner {

/// "`what` needs about … of memory, and … is available.", if `bytes` do not fit.
std::optional<std::string> memoryShortage(const std::string& what, double bytes);

}  // namespace bochner
