#include "core/platform/memory.h"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/platform/control_groups.h"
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

}  // namespace

double threadsWithRoom() {
  return addressSpaceLimit() / 3 / kAddressesPerThread;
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
  mallopt(M_TRIM_THRESHOLD, 2 * bytes);
}

}  // namespace bochner::platform
