#pragma once

#include <filesystem>
#include <limits>

namespace bochner::platform {

/// The tightest limits of a process's control groups, of version 1 or 2, and of their parents.
struct GroupLimits {
  double bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};

/// `membership` is a file like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup.
GroupLimits readGroupLimits(const std::filesystem::path& membership,
                            const std::filesystem::path& mount);

/// This process's, as they were when they were first asked for.
const GroupLimits& ownGroupLimits();

}  // namespace bochner::platform
