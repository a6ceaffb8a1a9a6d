#pragma once

#include <filesystem>
#include <limits>

namespace bochner::platform {

/// The tightest limits on memory and processor time that Linux's control groups (cgroups, of
/// version 1 or 2) put on a process, counting the groups' parents too. Infinity means no limit.
struct GroupLimits {
  double bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};

/// Reads the limits of a process. `membership` is a file like /proc/self/cgroup, and `mount` a
/// folder like /sys/fs/cgroup.
GroupLimits readGroupLimits(const std::filesystem::path& membership,
                            const std::filesystem::path& mount);

/// The limits of this process. They are read at the first call, and never again.
const GroupLimits& ownGroupLimits();

}  // namespace bochner::platform
