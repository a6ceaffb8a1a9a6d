#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/index.h"

namespace bochner {

class ThreadPool;

/// The most threads that any work uses, because OpenBLAS serves only so many callers at once.
constexpr int kMostThreads = 64;

struct Progress {
  std::string activity;
  double fraction = 0;
};

/// How a piece of work runs: its number of threads, the token that stops it, and where its progress
/// is reported. Long work takes an Execution, and checks it for a stop between blocks of at most
/// about 50 ms.
class Execution {
 public:
  /// Receives reports of progress. It may be called from several threads at once.
  using ProgressSink = std::function<void(const Progress&)>;

  explicit Execution(std::stop_token stop = {}, ProgressSink onProgress = {});

  Execution withThreads(int threads) const;
  int threads() const { return threads_; }

  /// A copy for use when Bochner is a library inside another program (a "guest"). Its work runs on
  /// `pool` instead of the shared pool, and starts no child process.
  Execution asGuest(ThreadPool& pool) const;
  bool isGuest() const { return guest_; }

  /// A copy whose work runs on the pool for background jobs, and so leaves the shared pool free.
  Execution inBackground() const;

  /// Announces an activity, and returns a copy that reports progress under that name.
  Execution during(std::string activity) const;

  /// A copy that reports each of its activities as "`whole`: activity".
  Execution within(const std::string& whole) const;

  /// A copy for one part of a larger job. `ofWhole` turns the fraction of the part that is done
  /// into the fraction of the whole job, which is what gets reported.
  Execution asPart(const std::function<double(double)>& ofWhole) const;

  /// A copy that reports no progress, for the inner steps of work that reports its own.
  Execution quiet() const;

  void report(double fraction) const;

  /// Throws Cancelled if a stop was requested.
  void checkStop() const;

  /// Sleeps, unless a stop is requested.
  void pause(double seconds) const;

  /// Runs tasks 0 to count − 1 in parallel, checking for a stop before each and reporting progress
  /// after each. `worker` is less than threads(), and no two calls that run at once have the same
  /// one, so it can index scratch space.
  void forEach(Index count, const std::function<void(Index task, int worker)>& task) const;
  void forEachBlock(Partition blocks, const std::function<void(Block, int worker)>& task) const;

 private:
  std::stop_token stop_;
  ProgressSink onProgress_;
  std::string activity_;
  int threads_;
  ThreadPool* ownPool_ = nullptr;
  bool guest_ = false;
};

}  // namespace bochner
