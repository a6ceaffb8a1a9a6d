#include "core/base/execution.h"

#include <chrono>
#include <mutex>
#include <utility>

#include "core/base/errors.h"
#include "core/base/thread_pool.h"
#include "core/platform/threads.h"

namespace bochner {

Execution::Execution(std::stop_token stop, ProgressSink onProgress)
    : stop_(std::move(stop)),
      onProgress_(std::move(onProgress)),
      threads_(std::min(platform::availableCores(), kMostThreads)) {}

Execution Execution::withThreads(int threads) const {
  Execution copy = *this;
  copy.threads_ = threads;
  return copy;
}

Execution Execution::during(std::string activity) const {
  checkStop();
  Execution copy = *this;
  copy.activity_ = std::move(activity);
  copy.report(0);
  return copy;
}

Execution Execution::within(const std::string& whole) const {
  Execution copy = *this;
  if (!onProgress_) return copy;
  copy.onProgress_ = [whole, sink = onProgress_](const Progress& progress) {
    sink({whole + ": " + progress.activity, progress.fraction});
  };
  return copy;
}

Execution Execution::asGuest(ThreadPool& pool) const {
  Execution copy = *this;
  copy.ownPool_ = &pool;
  copy.guest_ = true;
  return copy;
}

Execution Execution::inBackground() const {
  Execution copy = *this;
  copy.ownPool_ = &ThreadPool::background();
  return copy;
}

Execution Execution::asPart(const std::function<double(double)>& ofWhole) const {
  Execution copy = *this;
  if (!onProgress_) return copy;
  copy.onProgress_ = [ofWhole, sink = onProgress_](const Progress& progress) {
    sink({progress.activity, ofWhole(progress.fraction)});
  };
  return copy;
}

Execution Execution::quiet() const {
  Execution copy = *this;
  copy.onProgress_ = nullptr;
  return copy;
}

void Execution::report(double fraction) const {
  if (onProgress_) onProgress_({activity_, fraction});
}

void Execution::checkStop() const {
  if (stop_.stop_requested()) throw Cancelled();
}

void Execution::pause(double seconds) const {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop_, std::chrono::duration<double>(seconds),
                                         [] { return false; });
  checkStop();
}

void Execution::forEach(Index count, const std::function<void(Index, int)>& task) const {
  Index done = 0;
  std::mutex reporting;  // Or a later report could overtake an earlier one.
  (ownPool_ != nullptr ? *ownPool_ : ThreadPool::shared())
      .run(count, threads_, [&](Index i, int worker) {
        checkStop();
        task(i, worker);
        if (!onProgress_) return;
        const std::scoped_lock turn(reporting);
        report(static_cast<double>(++done) / static_cast<double>(count));
      });
}

void Execution::forEachBlock(Partition blocks, const std::function<void(Block, int)>& task) const {
  forEach(blocks.count(), [&](Index i, int worker) { task(blocks[i], worker); });
}

}  // namespace bochner
