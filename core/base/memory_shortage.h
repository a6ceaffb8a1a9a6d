#pragma once

#include <optional>
#include <string>

namespace bochner {

/// Checks whether `bytes` fit in the available memory. If they do not, returns the sentence "`what`
/// needs about … of memory, and … is available." Under 32 MB is always taken to fit.
std::optional<std::string> memoryShortage(const std::string& what, double bytes);

}  // namespace bochner
