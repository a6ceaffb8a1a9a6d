#pragma once

#include <QMimeData>
#include <QObject>

#include "core/io/cells/import_options.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Reads data for training, as readData does. It also throws if the target cannot be learned.
DataSource readForTraining(Import import, const DataSettings& settings, ImportReport& report,
                           const Execution& execution, const DataSource& earlier = {});

/// Reads data in the background, on a runner of its own so that no slider can stop it.
/// The workspace keeps its data unless the new data is read and can be learned from.
class Loader : public QObject {
  Q_OBJECT

 public:
  explicit Loader(Workspace& workspace);

  const JobRunner& runner() const { return runner_; }

  /// Of `settings`, the task and positive class are used.
  void open(const Import& import, const DataSettings& settings = {});
  /// Takes the present file with other options, as one step of undo. The file is read again only if
  /// its layout changes. Changes that come while an earlier one is being made add to it.
  void amend(const QString& description, const std::function<void(ImportOptions&)>& change);

  /// Makes that column the target, or none.
  void predict(const std::optional<std::string>& column);

  /// Changes the import option or the setting that the remedy names.
  void apply(const Remedy& remedy);

  void open(const QString& path);

  /// Something dropped or pasted: a file, or else a table as text.
  void open(const QMimeData& content);

  /// Any other reading that replaces the data.
  void submit(const JobRunner::Job& job) {
    amending_.reset();
    afterAmending_ = {};
    runner_.submit(job);
  }
  void cancel() { runner_.cancel(); }

 signals:

  /// The file to open is not data, by its ending.
  void workspaceChosen(const QString& path);
  void modelChosen(const QString& path);
  void lessonChosen(const QString& path);

  /// The data was not read, but other options may mend that.
  void ambiguous(const bochner::Import& import, const bochner::DataSettings& settings);

 private:
  void read(const Import& import, const DataSettings& settings, const DataSource& earlier,
            const QString& description);

  Workspace& workspace_;
  std::optional<ImportOptions>
      amending_;                         ///< What the running job was given, if it is an amendment.
  std::function<void()> afterAmending_;  ///< What to do once the running job has set the data.
  JobRunner runner_{JobRunner::Priority::Reading};
};

}  // namespace bochner
