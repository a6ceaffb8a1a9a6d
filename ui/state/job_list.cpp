#include "ui/state/job_list.h"

namespace bochner {

void JobList::add(JobRunner& runner, const QString& activity) {
  std::erase_if(entries_, [](const Entry& entry) { return entry.runner.isNull(); });
  entries_.push_back({&runner, activity});
  connect(&runner, &JobRunner::busyChanged, this, &JobList::changed);
  connect(&runner, &QObject::destroyed, this, &JobList::changed);
  connect(&runner, &JobRunner::progressed, this,
          [this, &runner](const QString& step, double fraction) {
            if (foremost() != nullptr && foremost()->runner == &runner)
              emit progressed(step, fraction);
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
