#pragma once

#include <QObject>
#include <QPointer>
#include <vector>

#include "core/experiments/paper.h"
#include "ui/state/job_runner.h"

namespace bochner {

/// All the work that the user may be waiting for. The status bar shows it, and Cancel stops it.
class JobList : public QObject {
  Q_OBJECT

 public:
  struct Entry {
    QPointer<JobRunner> runner;
    QString activity;  ///< "Sweeping".
  };

  /// The runner stays on the list for as long as it lives.
  void add(JobRunner& runner, const QString& activity);

  /// The busy runner with the most urgent priority; null if all are idle.
  const Entry* foremost() const;
  /// Stops the reading of a file, if there is one, and otherwise all the work.
  void cancel();
  void cancelAll();

 signals:
  /// A runner has become busy or idle.
  void changed();
  /// The foremost job's progress.
  void progressed(const QString& activity, double fraction);

 private:
  std::vector<Entry> entries_;
};

}  // namespace bochner
