#pragma once

#include <functional>
#include <memory>

namespace bochner::platform {

/// Zeroed bytes that such work writes and its caller reads.
std::shared_ptr<void> sharedMemory(std::size_t bytes);

/// Runs work that seldom looks for a stop, and calls `wait` until it ends. If that throws, the work
/// is left at once: on POSIX it runs in a copy of this process, which is killed, and on Windows in
/// a thread, which then gets only idle time. So `work` must own all that it uses, take no lock, and
/// answer through sharedMemory. Returns false if it failed, and throws std::system_error if it
/// could not be started.
[[nodiscard]] bool runStoppably(const std::function<void()>& work,
                                const std::function<void()>& wait);

}  // namespace bochner::platform
