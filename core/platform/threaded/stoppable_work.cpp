// For a system without fork.

#include "core/platform/stoppable_work.h"

#include <cstdint>
#include <future>
#include <thread>

#include "core/platform/threaded/idle_thread.h"

namespace bochner::platform {

std::shared_ptr<void> sharedMemory(std::size_t bytes) {
  return std::make_shared<std::uint64_t[]>(bytes / sizeof(std::uint64_t) + 1);
}

bool runStoppably(const std::function<void()>& work, const std::function<void()>& wait) {
  std::packaged_task<void()> task(work);
  std::future<void> ended = task.get_future();
  std::thread thread(std::move(task));
  try {
    while (ended.wait_for(std::chrono::seconds(0)) != std::future_status::ready) wait();
  } catch (...) {
    leaveToIdleTime(thread);
    thread.detach();
    throw;
  }
  thread.join();
  try {
    ended.get();
  } catch (const std::exception&) {
    return false;
  }
  return true;
}

}  // namespace bochner::platform
