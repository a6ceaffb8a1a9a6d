#include "core/platform/threads.h"

#include <algorithm>

#include <sched.h>
#include <sys/resource.h>

namespace bochner::platform {

int availableCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void lowerThreadPriority(int niceness) {
  setpriority(PRIO_PROCESS, 0, niceness);  // Linux applies this to the thread alone.
}

}  // namespace bochner::platform
