#include "core/platform/threads.h"

#include <algorithm>
#include <cmath>
#include <thread>

#include <sched.h>
#include <sys/resource.h>

#include "core/platform/control_groups.h"
#include "core/platform/memory.h"

namespace bochner::platform {

int availableCores() {
  cpu_set_t allowed;
  const double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : std::thread::hardware_concurrency();
  return static_cast<int>(
      std::max(1.0, std::min({cores, std::ceil(ownGroupLimits().cores), threadsWithRoom()})));
}

void lowerThreadPriority(int niceness) {
  setpriority(PRIO_PROCESS, 0, niceness);  // Linux applies this to the thread alone.
}

}  // namespace bochner::platform
