#include "core/platform/stoppable_work.h"

#include <csignal>
#include <system_error>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace bochner::platform {
namespace {

[[noreturn]] void beTheChild(const std::function<void()>& work, pid_t parent, bool& finished) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) _exit(1);
  try {
    work();
  } catch (...) {
    _exit(1);
  }
  finished = true;
  _exit(0);
}

}  // namespace

std::shared_ptr<void> sharedMemory(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {memory, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

bool runStoppably(const std::function<void()>& work, const std::function<void()>& wait) {
  // If SIGCHLD is ignored, a child leaves no exit status, so it says here that it has finished.
  const std::shared_ptr<void> memory = sharedMemory(sizeof(bool));
  bool& finished = *static_cast<bool*>(memory.get());
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category());
  if (child == 0) beTheChild(work, parent, finished);

  try {
    while (waitpid(child, nullptr, WNOHANG) == 0) wait();
  } catch (...) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    throw;
  }
  return finished;
}

}  // namespace bochner::platform
