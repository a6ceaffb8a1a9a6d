// For a POSIX system other than Linux, such as macOS.

#include <algorithm>
#include <thread>

#include <unistd.h>

#include "core/platform/memory.h"
#include "core/platform/threads.h"

namespace bochner::platform {

int availableCores() {
  return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

// POSIX can lower only a whole process's priority.
void lowerThreadPriority(int /*niceness*/) {}

// POSIX does not say how much is free.
double availableMemory() {
  return 0.5 * static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<double>(sysconf(_SC_PAGESIZE));
}

void expectThreads(int /*threads*/) {}
void adviseHugePages(void* /*data*/, std::size_t /*bytes*/) {}
void keepFreedBlocks(int /*bytes*/) {}

}  // namespace bochner::platform
