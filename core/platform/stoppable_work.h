#pragma once

#include <functional>
#include <memory>

namespace bochner::platform {

/// Allocates zeroed memory that the work given to runStoppably() can write and its caller can read,
/// even if the work runs in another process.
std::shared_ptr<void> sharedMemory(std::size_t bytes);

/// Runs `work` that seldom checks for a request to stop, and calls `wait` repeatedly until the work
/// ends. If `wait` throws, the work is abandoned at once: on POSIX it runs in a copy of this
/// process, which is killed, and on Windows or in a browser in a thread, which is left to end. So
/// `work` must own all that it uses, take no lock, and return its results through sharedMemory().
/// Returns false if the work failed, and throws std::system_error if it could not be started.
[[nodiscard]] bool runStoppably(const std::function<void()>& work,
                                const std::function<void()>& wait);

}  // namespace bochner::platform
