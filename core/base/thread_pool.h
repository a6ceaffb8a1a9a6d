#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/index.h"

namespace bochner {

/// Helper threads shared by all work in the process. The pool grows to the largest number of
/// threads that has been asked for, and never shrinks.
class ThreadPool {
 public:
  /// One task of a parallel loop. `worker` is less than the thread count, and no two calls that run
  /// at once have the same one, so it can index scratch space.
  using Task = std::function<void(Index task, int worker)>;

  static ThreadPool& shared();
  /// A second pool. Its helpers are started by background jobs, whose low priority they inherit.
  static ThreadPool& background();

  /// Runs tasks 0 … count − 1 on up to `threads` threads, the caller's among them. After a task
  /// throws no more start, and the exception is rethrown here.
  void run(Index count, int threads, const Task& task);

 private:
  struct Batch;

  void help(const std::stop_token& stop);
  Batch* batchWantingHelp() const;

  std::mutex mutex_;
  std::condition_variable_any batchAdded_;
  std::condition_variable helperLeft_;
  std::vector<Batch*> batches_;
  std::atomic<unsigned> batchesAdded_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace bochner
