#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace bochner {

/// Bytes that this process can still take: the least that the machine, the container and the
/// address-space limit allow. Sizes are doubles so that estimates of absurd jobs cannot overflow.
double availableMemory();

/// "`what` needs about … of memory, and … is available.", if `bytes` do not fit.
std::optional<std::string> memoryShortage(const std::string& what, double bytes);

/// Asks for huge pages under a large fresh allocation, which then fills and frees far faster.
void adviseHugePages(void* data, std::size_t bytes);

}  // namespace bochner
