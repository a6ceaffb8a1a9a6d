#include "ui/state/job_runner.h"

#include <QCoreApplication>
#include <QEvent>
#include <optional>
#include <utility>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/platform/threads.h"

namespace bochner {
namespace {

constexpr int kForegroundNiceness = 5;
constexpr int kBackgroundNiceness = 19;
constexpr int kShortJobMilliseconds = 250;
constexpr double kSecondsBetweenProgress = 0.05;

}  // namespace

JobRunner::Channel::Channel(JobRunner& runner, std::uint64_t generation, std::stop_token stop)
    : runner_(runner),
      generation_(generation),
      execution_(std::move(stop), [&runner, generation](const Progress& progress) {
        runner.postProgress(generation, progress);
      }) {
  if (runner.priority() == Priority::Background) execution_ = execution_.inBackground();
}

void JobRunner::Channel::post(std::function<void()> action) const {
  runner_.post(generation_, std::move(action));
}

void JobRunner::Channel::yield() const {
  {
    const std::scoped_lock lock(runner_.mutex_);
    runner_.runningYields_ = true;
  }
  runner_.stopRunningJobIfAnotherWaits();
}

JobRunner::JobRunner(Priority priority) : priority_(priority) {
  graceEnds_.setSingleShot(true);
  graceEnds_.setInterval(kShortJobMilliseconds);
  connect(&graceEnds_, &QTimer::timeout, this, &JobRunner::stopRunningJobIfAnotherWaits);
}

JobRunner::~JobRunner() {
  blockSignals(true);
  cancel();
}

void JobRunner::submit(Job job, Handover handover) {
  // Most runners are never used, and in a browser a thread is slow to start.
  if (!worker_.joinable())
    worker_ = std::jthread([this](const std::stop_token& quit) { work(quit); });
  setBusy(true);
  const std::scoped_lock lock(mutex_);
  const bool firstToWait = !waiting_;
  waiting_ = std::move(job);
  waitingGeneration_ = ++latest_;
  if (handover == Handover::AtOnce) oldestWanted_ = latest_;
  if (handover == Handover::AtOnce || runningYields_) {
    stopRunning_.request_stop();
  } else if (firstToWait) {
    graceEnds_.start();
  }
  jobWaits_.notify_one();
}

void JobRunner::cancel() {
  setBusy(false);
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  oldestWanted_ = ++latest_;
  stopRunning_.request_stop();
}

void JobRunner::abandon() {
  if (!busy_) return;
  cancel();
  emit abandoned();
}

void JobRunner::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy) emit busyChanged();
}

void JobRunner::stopRunningJobIfAnotherWaits() {
  const std::scoped_lock lock(mutex_);
  if (waiting_) stopRunning_.request_stop();
}

void JobRunner::work(const std::stop_token& quit) {
  platform::lowerThreadPriority(priority_ == Priority::Background ? kBackgroundNiceness
                                                                  : kForegroundNiceness);
  while (true) {
    std::unique_lock lock(mutex_);
    if (!jobWaits_.wait(lock, quit, [this] { return waiting_ != nullptr; })) return;
    const Job job = std::exchange(waiting_, nullptr);
    stopRunning_ = {};
    runningYields_ = false;
    const Channel channel(*this, waitingGeneration_, stopRunning_.get_token());
    lock.unlock();
    runJob(job, channel);
  }
}

void JobRunner::runJob(const Job& job, const Channel& channel) {
  std::optional<std::string> failure;
  try {
    job(channel);
  } catch (const Cancelled&) {
    return;
  } catch (const std::bad_alloc&) {
    failure = "Memory ran out.";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  channel.post([this, generation = channel.generation_, failure] {
    if (generation != latest_) return;
    setBusy(false);
    if (failure) {
      emit failed(toQt(*failure));
    } else {
      emit finished();
    }
  });
}

void JobRunner::post(std::uint64_t generation, std::function<void()> action) {
  const std::scoped_lock lock(mutex_);
  if (deliveries_.empty()) QCoreApplication::postEvent(this, new QEvent(QEvent::User));
  deliveries_.push_back({generation, std::move(action)});
}

void JobRunner::postProgress(std::uint64_t generation, const Progress& progress) {
  {
    const std::scoped_lock lock(mutex_);
    const bool newActivity = progress.fraction == 0;
    if (!newActivity && sinceProgress_.seconds() < kSecondsBetweenProgress) return;
    sinceProgress_ = {};
  }
  post(generation,
       [this, progress] { emit progressed(toQt(progress.activity), progress.fraction); });
}

void JobRunner::customEvent(QEvent* /*event*/) {
  std::unique_lock lock(mutex_);
  const std::vector<Delivery> deliveries = std::exchange(deliveries_, {});
  lock.unlock();
  for (const Delivery& delivery : deliveries) {
    if (delivery.generation >= oldestWanted_) delivery.action();
  }
}

}  // namespace bochner
