#pragma once

#include <functional>
#include <memory>

#include "core/base/execution.h"

namespace bochner {

/// Zeroed bytes that a child process writes and its parent reads.
std::shared_ptr<void> sharedMemory(std::size_t bytes);

/// Runs work that cannot be asked to stop in a copy of this process, which a stop kills. The copy
/// has only one thread, so `work` takes no lock and answers through sharedMemory. `progress` is
/// asked for a fraction now and then. Returns false if the child failed.
[[nodiscard]] bool runInChildProcess(const std::function<void()>& work,
                                     const std::function<double()>& progress,
                                     const Execution& execution);

}  // namespace bochner
