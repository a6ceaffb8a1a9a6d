#include "ui/state/job_list.h"

namespace bochner {

void JobList::add(JobRunner& runner, const QString& activity) {
  std::erase_if(entries_, [](const Entry& entry) { return entry.runner.isNull(); });
  entries_.push_back({&runner, activity});
  const auto advance = [this, &runner](const QString& step, double fraction) {
    Entry& entry = *std::find_if(entries_.begin(), entries_.end(),
                                 [&](const Entry& each) { return each.runner == &runner; });
    // Threads report slightly out of order. A real fall is the start of other work.
    if (fraction == 0 || fraction < entry.fraction - 0.2) entry.sinceStart = {};
    entry.step = step;
    entry.fraction = fraction;
  };
  connect(&runner, &JobRunner::busyChanged, this, [this, advance] {
    advance({}, 0);
    emit changed();
  });
  connect(&runner, &QObject::destroyed, this, &JobList::changed);
  connect(&runner, &JobRunner::progressed, this,
          [this, advance](const QString& step, double fraction) {
            advance(step, fraction);
            emit progressed();
          });
}

const JobList::Entry* JobList::foremost() const {
  const Entry* found = nullptr;
  for (const Entry& entry : entries_) {
    if (!entry.runner || !entry.runner->busy()) continue;
    if (found == nullptr || entry.runner->priority() < found->runner->priority()) found = &entry;
  }
  return found;
}

QStringList JobList::others() const {
  QStringList activities;
  for (const Entry& entry : entries_) {
    if (entry.runner && entry.runner->busy() && &entry != foremost()) activities << entry.activity;
  }
  return activities;
}

std::optional<double> JobList::secondsLeft() const {
  const Entry* job = foremost();
  if (job == nullptr || job->fraction < 0.01 || job->sinceStart.seconds() < 1) return std::nullopt;
  return job->sinceStart.seconds() * (1 - job->fraction) / job->fraction;
}

void JobList::cancel() {
  const Entry* first = foremost();
  if (first != nullptr && first->runner->priority() == JobRunner::Priority::Reading)
    return first->runner->abandon();
  cancelAll();
}

void JobList::cancelAll() {
  for (const Entry& entry : std::vector(entries_)) {
    if (entry.runner) entry.runner->abandon();
  }
}

}  // namespace bochner
