#include "core/platform/control_groups.h"

#include <algorithm>
#include <fstream>
#include <string>

namespace bochner::platform {

namespace {

// No limit is written as "max" in version 2, and as −1 or a huge number in version 1.
void tighten(GroupLimits& limits, const std::filesystem::path& group) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (double bytes = 0; std::ifstream(group / name) >> bytes)
      limits.bytes = std::min(limits.bytes, bytes);
  }
  double quota = 0;
  double period = 0;
  const bool found = (std::ifstream(group / "cpu.max") >> quota >> period) ||
                     (std::ifstream(group / "cpu.cfs_quota_us") >> quota &&
                      std::ifstream(group / "cpu.cfs_period_us") >> period);
  if (found && quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);
}

}  // namespace

GroupLimits readGroupLimits(const std::filesystem::path& membership,
                            const std::filesystem::path& mount) {
  GroupLimits limits;
  tighten(limits, mount);
  std::ifstream lines(membership);
  // Each line is NUMBER:CONTROLLERS:PATH. Version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    std::filesystem::path group = mount / controllers;
    tighten(limits, group);
    for (const std::filesystem::path& part : std::filesystem::path(path).relative_path())
      tighten(limits, group /= part);
  }
  return limits;
}

const GroupLimits& ownGroupLimits() {
  static const GroupLimits limits = readGroupLimits("/proc/self/cgroup", "/sys/fs/cgroup");
  return limits;
}

}  // namespace bochner::platform
