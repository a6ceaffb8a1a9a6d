#include "core/base/thread_pool.h"

#include "core/base/stopwatch.h"

namespace bochner {
namespace {

/// Waking a thread takes as long as a small task does. So a thread that is about to sleep first
/// waits for a moment, with the lock released, in case it need not.
void lingerUntil(const auto& ready, std::unique_lock<std::mutex>& lock) {
  constexpr double kSeconds = 2e-4;
  lock.unlock();
  for (const Stopwatch waited; !ready() && waited.seconds() < kSeconds;) std::this_thread::yield();
  lock.lock();
}

}  // namespace

struct ThreadPool::Batch {
  const Task& task;
  Index count;
  int threads;
  int joined = 1;
  std::atomic<int> helping = 0;
  std::atomic<Index> next = 0;
  std::atomic_flag failed{};
  std::exception_ptr failure{};

  void work(int worker) {
    try {
      for (Index i = next++; i < count; i = next++) task(i, worker);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  }
};

// Never destroyed: on Windows, exit holds a lock that a helper may need before it can be joined.
ThreadPool& ThreadPool::shared() {
  static auto* const pool = new ThreadPool;
  return *pool;
}

ThreadPool& ThreadPool::background() {
  static auto* const pool = new ThreadPool;
  return *pool;
}

void ThreadPool::run(Index count, int threads, const Task& task) {
  Batch batch{task, count, static_cast<int>(std::min<Index>(threads, count))};
  if (batch.threads <= 1) {
    for (Index i = 0; i < count; ++i) task(i, 0);
    return;
  }
  {
    const std::scoped_lock lock(mutex_);
    while (std::ssize(helpers_) < batch.threads - 1) {
      helpers_.emplace_back([this](const std::stop_token& stop) { help(stop); });
    }
    batches_.push_back(&batch);
  }
  ++batchesAdded_;
  batchAdded_.notify_all();
  batch.work(0);

  std::unique_lock lock(mutex_);
  std::erase(batches_, &batch);
  const auto finished = [&] { return batch.helping == 0; };
  lingerUntil(finished, lock);
  helperLeft_.wait(lock, finished);
  if (batch.failure) std::rethrow_exception(batch.failure);
}

ThreadPool::Batch* ThreadPool::batchWantingHelp() const {
  for (Batch* batch : batches_) {
    if (batch->joined < batch->threads && batch->next < batch->count) return batch;
  }
  return nullptr;
}

void ThreadPool::help(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Batch* batch = nullptr;
  while (batchAdded_.wait(lock, stop, [&] { return (batch = batchWantingHelp()) != nullptr; })) {
    const int worker = batch->joined++;
    ++batch->helping;
    lock.unlock();
    batch->work(worker);
    lock.lock();
    --batch->helping;
    helperLeft_.notify_all();
    if (const unsigned seen = batchesAdded_; batchWantingHelp() == nullptr)
      lingerUntil([&] { return batchesAdded_ != seen; }, lock);
  }
}

}  // namespace bochner
