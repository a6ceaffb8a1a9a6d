#pragma once

#include <functional>
#include <memory>

namespace bochner::platform {

/// Zeroed bytes that a child process writes and its parent reads.
std::shared_ptr<void> sharedMemory(std::size_t bytes);

/// Runs work that cannot be asked to stop in a copy of this process. The copy has only one thread,
/// so `work` takes no lock and answers through sharedMemory. `wait` is called until the child ends;
/// if it throws, the child is killed. Returns false if the child failed, and throws
/// std::system_error if it could not be started.
[[nodiscard]] bool runInChildProcess(const std::function<void()>& work,
                                     const std::function<void()>& wait);

}  // namespace bochner::platform
