#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/index.h"

namespace bochner {

/// Helper threads shared by all work in the process. It grows to the most ever asked of it.
class ThreadPool {
 public:
  /// `worker` is below the thread count and no two calls at once share it, so it can index scratch.
  using Task = std::function<void(Index task, int worker)>;

  static ThreadPool& shared();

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
  std::vector<std::jthread> helpers_;
};

}  // namespace bochner
