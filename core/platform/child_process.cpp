#include "core/platform/child_process.h"

#include <csignal>
#include <cstring>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"

namespace bochner {
namespace {

[[noreturn]] void beTheChild(const std::function<void()>& work, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  try {
    work();
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

std::shared_ptr<void> sharedMemory(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {memory, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

bool runInChildProcess(const std::function<void()>& work, const std::function<double()>& progress,
                       const Execution& execution) {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw Error(std::string("Cannot start a process: ") + std::strerror(errno) + ".");
  if (child == 0) beTheChild(work, parent);

  int status = -1;
  try {
    for (const Stopwatch running; waitpid(child, &status, WNOHANG) == 0;) {
      execution.pause(std::clamp(running.seconds() / 50, 1e-4, 0.05));
      execution.report(progress());
    }
  } catch (...) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    throw;
  }
  return status == 0;
}

}  // namespace bochner
