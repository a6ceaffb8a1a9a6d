#pragma once

#include <cstddef>

namespace bochner::platform {

/// Bytes that this process can still take: the least that the machine, its control groups and the
/// address-space limit allow. Sizes are doubles so that estimates of absurd jobs cannot overflow.
double availableMemory();

/// Tells availableMemory() how many threads will run. Under an address-space limit it sets room
/// aside for each of them; until this is called, it assumes one per core. This affects the whole
/// process.
void expectThreads(int threads);

/// Asks for huge pages under a large fresh allocation, which then fills and frees far faster.
void adviseHugePages(void* data, std::size_t bytes);

/// Has the allocator keep freed blocks of up to this size, instead of returning them to the system.
/// This affects the whole process.
void keepFreedBlocks(int bytes);

}  // namespace bochner::platform
