#pragma once

#include <QObject>
#include <QPointer>
#include <QStringList>
#include <optional>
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
    QString step{};    ///< The part of the work that was last reported.
    double fraction = 0;
    Stopwatch sinceStart{};  ///< Since the fraction was last 0.
  };

  /// The runner stays on the list for as long as it lives.
  void add(JobRunner& runner, const QString& activity);

  /// The busy runner with the most urgent priority; null if all are idle.
  const Entry* foremost() const;
  /// The activities of the other busy runners.
  QStringList others() const;
  /// The foremost job's seconds to go, from its pace so far. It is absent until that can be told.
  std::optional<double> secondsLeft() const;
  /// Stops the reading of a file, if there is one, and otherwise all the work.
  void cancel();
  void cancelAll();

 signals:
  /// A runner has become busy or idle.
  void changed();
  /// A runner has reported its progress.
  void progressed();

 private:
  std::vector<Entry> entries_;
};

}  // namespace bochner
