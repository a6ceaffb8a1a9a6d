#include <algorithm>
#include <thread>

#include <malloc.h>

#include "core/platform/memory.h"
#include "core/platform/threaded/idle_thread.h"
#include "core/platform/threads.h"

/// The most bytes that the browser will give the program. It is defined in library.js.
extern "C" double memoryLimit();

namespace bochner::platform {

// Each thread is a Web Worker, which takes time to start and memory to keep.
int availableCores() {
  constexpr unsigned kMostCores = 8;
  return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, kMostCores));
}

// WebAssembly's memory is one block that never shrinks, so some is lost between allocations.
double availableMemory() {
  constexpr double kUsableShare = 0.85;
  static const double limit = memoryLimit();
  return std::max(0.0, kUsableShare * limit - static_cast<double>(mallinfo().uordblks));
}

// A browser has no priorities for threads, no huge pages and no way to take memory back.
void lowerThreadPriority(int /*niceness*/) {}
void leaveToIdleTime(std::thread& /*thread*/) {}
void expectThreads(int /*threads*/) {}
void adviseHugePages(void* /*data*/, std::size_t /*bytes*/) {}
void keepFreedBlocks(int /*bytes*/) {}

}  // namespace bochner::platform
