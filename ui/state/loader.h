#pragma once

#include <QMimeData>
#include <QObject>

#include "core/io/tables/import_options.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Reads data for training: throws as readData does, and also if its target cannot be learned.
DataSource readForTraining(Import import, const DataSettings& settings, ImportReport& report,
                           const Execution& execution);

/// Reads data in the background, on a runner of its own so that no slider can stop it.
/// The workspace keeps its data unless the new data is read and can be learned from.
class Loader : public QObject {
  Q_OBJECT

 public:
  explicit Loader(Workspace& workspace);

  const JobRunner& runner() const { return runner_; }

  /// Of `settings`, the task and positive class are used.
  void open(const Import& import, const DataSettings& settings = {});
  void open(const QString& path);

  /// Something dropped or pasted: a file, or else a table as text.
  void open(const QMimeData& content);

  /// Any other reading that replaces the data.
  void submit(const JobRunner::Job& job) { runner_.submit(job); }
  void cancel() { runner_.cancel(); }

 signals:

  /// The file to open is not data, by its ending.
  void workspaceChosen(const QString& path);
  void modelChosen(const QString& path);
  void lessonChosen(const QString& path);

  /// The data was not read, but other options may mend that.
  void ambiguous(const bochner::Import& import, const bochner::DataSettings& settings);

 private:
  Workspace& workspace_;
  JobRunner runner_{JobRunner::Priority::Reading};
};

}  // namespace bochner
