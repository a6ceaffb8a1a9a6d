#pragma once

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/execution.h"
#include "core/base/stopwatch.h"

namespace bochner {

/// Runs one job at a time on a worker thread, with one slot for the next: the latest request wins.
/// Nothing from a replaced job reaches the GUI thread, whether result, error or progress.
class JobRunner : public QObject {
  Q_OBJECT

 public:
  /// A job's side of the runner.
  class Channel {
   public:
    const Execution& execution() const { return execution_; }

    /// Has `action` called on the GUI thread, in order, unless the job is replaced first.
    void post(std::function<void()> action) const;

    /// Says that the job has posted something worth showing, so that a waiting job may take over.
    void yield() const;

   private:
    friend class JobRunner;
    Channel(JobRunner& runner, std::uint64_t generation, std::stop_token stop);

    JobRunner& runner_;
    std::uint64_t generation_;
    Execution execution_;
  };

  using Job = std::function<void(const Channel&)>;

  enum class Handover {
    AtOnce,
    AfterShortJob,  ///< For drags, during which nothing would be drawn if every job were stopped.
  };

  /// The most urgent first. The GUI thread goes before all of them.
  enum class Priority { Reading, Interactive, Background };

  explicit JobRunner(Priority priority = Priority::Interactive);
  ~JobRunner() override;

  void submit(Job job, Handover handover = Handover::AtOnce);

  /// Stops the running job and drops the waiting one.
  void cancel();
  /// The same at the user's wish, which `abandoned` then announces. It does nothing when idle.
  void abandon();

  Priority priority() const { return priority_; }

  /// Whether the latest job has yet to end.
  bool busy() const { return busy_; }

 signals:
  void progressed(const QString& activity, double fraction);

  /// The latest job ended, well or not. Neither is sent for a cancelled job.
  void finished();
  void failed(const QString& message);
  void abandoned();
  void busyChanged();

 protected:
  void customEvent(QEvent* event) override;

 private:
  struct Delivery {
    std::uint64_t generation;
    std::function<void()> action;
  };

  void work(const std::stop_token& quit);
  void setBusy(bool busy);
  void runJob(const Job& job, const Channel& channel);
  void post(std::uint64_t generation, std::function<void()> action);
  void postProgress(std::uint64_t generation, const Progress& progress);
  void stopRunningJobIfAnotherWaits();

  const Priority priority_;

  // The GUI thread's own.
  std::uint64_t latest_ = 0;
  std::uint64_t oldestWanted_ = 0;
  bool busy_ = false;
  QTimer graceEnds_;

  // Shared, under the mutex.
  std::mutex mutex_;
  std::condition_variable_any jobWaits_;
  Job waiting_;
  std::uint64_t waitingGeneration_ = 0;
  std::stop_source stopRunning_;
  bool runningYields_ = false;
  std::vector<Delivery> deliveries_;
  Stopwatch sinceProgress_;

  std::jthread worker_;
};

}  // namespace bochner
