#include <algorithm>
#include <bit>

#include <pthread.h>
#include <windows.h>

#include "core/platform/memory.h"
#include "core/platform/threaded/idle_thread.h"
#include "core/platform/threads.h"

namespace bochner::platform {

int availableCores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // The mask is empty for a process that spans several groups of 64 cores.
  return allowed != 0 ? std::popcount(allowed)
                      : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

void lowerThreadPriority(int niceness) {
  SetThreadPriority(GetCurrentThread(),
                    niceness < 10 ? THREAD_PRIORITY_BELOW_NORMAL : THREAD_PRIORITY_LOWEST);
}

void leaveToIdleTime(std::thread& thread) {
  SetThreadPriority(pthread_gethandle(thread.native_handle()), THREAD_PRIORITY_IDLE);
}

double availableMemory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return static_cast<double>(std::min(status.ullAvailPhys, status.ullAvailPageFile));
}

// Windows has no limit on addresses, gives large pages only by privilege, and has no such setting.
void expectThreads(int /*threads*/) {}
void adviseHugePages(void* /*data*/, std::size_t /*bytes*/) {}
void keepFreedBlocks(int /*bytes*/) {}

}  // namespace bochner::platform
