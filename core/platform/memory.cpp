#include "core/platform/memory.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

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

double containerLimit() {
  double bytes = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> bytes ? bytes : kUnlimited;
}

double addressSpaceLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  if (limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  // Each thread will map a stack, a heap and an OpenBLAS buffer, for which OpenBLAS would wait for
  // ever.
  constexpr double kPerThread = 220e6;
  return static_cast<double>(limit.rlim_cur) - kPerThread * availableCores();
}

}  // namespace

double availableMemory() {
  const auto used = [](const char* key) { return procBytes("/proc/self/status", key).value_or(0); };
  return std::max(
      0.0, std::min({procBytes("/proc/meminfo", "MemAvailable:").value_or(kUnlimited),
                     containerLimit() - used("VmRSS:"), addressSpaceLimit() - used("VmSize:")}));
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
