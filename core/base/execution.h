#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/index.h"

namespace bochner {

class ThreadPool;

/// OpenBLAS serves only so many callers at once.
constexpr int kMostThreads = 64;

struct Progress {
  std::string activity;
  double fraction = 0;
};

/// How a piece of work runs: on how many threads, until when, and who hears of its progress.
/// Long work takes one of these and looks at it between blocks of at most about 50 ms.
class Execution {
 public:
  /// May be called from several threads at once.
  using ProgressSink = std::function<void(const Progress&)>;

  explicit Execution(std::stop_token stop = {}, ProgressSink onProgress = {});

  Execution withThreads(int threads) const;
  int threads() const { return threads_; }

  /// A copy for work inside someone else's program: it runs on `pool`, and starts no process.
  Execution asGuest(ThreadPool& pool) const;
  bool isGuest() const { return ownPool_ != nullptr; }

  /// Announces an activity, and returns a copy that reports progress under that name.
  Execution during(std::string activity) const;

  /// A copy whose activities are all said to be part of `whole`.
  Execution within(const std::string& whole) const;

  /// A copy for a part of the work: `ofWhole` turns the part's progress into the whole's.
  Execution asPart(const std::function<double(double)>& ofWhole) const;

  /// A copy whose progress is not heard: for the steps of work that reports its own.
  Execution quiet() const;

  void report(double fraction) const;

  /// Throws Cancelled if a stop was requested.
  void checkStop() const;

  /// Sleeps, unless a stop is requested.
  void pause(double seconds) const;

  /// Runs the tasks in parallel; checks for a stop before each and reports progress after each.
  /// `worker` is below threads(), and no two calls at once share it.
  void forEach(Index count, const std::function<void(Index task, int worker)>& task) const;
  void forEachBlock(Partition blocks, const std::function<void(Block, int worker)>& task) const;

 private:
  std::stop_token stop_;
  ProgressSink onProgress_;
  std::string activity_;
  int threads_;
  ThreadPool* ownPool_ = nullptr;
};

}  // namespace bochner
