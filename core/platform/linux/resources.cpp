#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/platform/control_groups.h"
#include "core/platform/memory.h"
#include "core/platform/threads.h"

namespace bochner::platform {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();
constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// The value after `key` in a /proc file of "key: value kB" lines.
std::optional<double> procBytes(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string word; file >> word;) {
    if (double kibibytes = 0; word == key && file >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

/// Each working thread maps a stack, a heap and an OpenBLAS buffer, for which OpenBLAS would wait
/// for ever.
constexpr double kAddressesPerThread = 220e6;

std::atomic<int> expectedThreads = 0;

double addressSpaceLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? kUnlimited : static_cast<double>(limit.rlim_cur);
}

/// How many threads would take a third of the address-space limit.
double threadsWithRoom() {
  return addressSpaceLimit() / 3 / kAddressesPerThread;
}

}  // namespace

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

void expectThreads(int threads) {
  expectedThreads = threads;
}

double availableMemory() {
  const double reserved =
      kAddressesPerThread * (expectedThreads > 0 ? expectedThreads.load() : availableCores());
  const auto used = [](const char* key) { return procBytes("/proc/self/status", key).value_or(0); };
  return std::max(0.0, std::min({procBytes("/proc/meminfo", "MemAvailable:").value_or(kUnlimited),
                                 ownGroupLimits().bytes - used("VmRSS:"),
                                 addressSpaceLimit() - reserved - used("VmSize:")}));
}

void adviseHugePages(void* data, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, data, bytes) != nullptr) {
    madvise(data, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
}

void keepFreedBlocks(int bytes) {
  mallopt(M_MMAP_THRESHOLD, bytes);
  mallopt(M_TRIM_THRESHOLD, 4 * bytes);
}

}  // namespace bochner::platform
