#pragma once

#include <QObject>

#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Reads data files in the background, on a runner of its own so that no slider can stop it.
/// The workspace keeps its data unless the new file is read and can be learned from.
class Loader : public QObject {
  Q_OBJECT

 public:
  explicit Loader(Workspace& workspace);

  const JobRunner& runner() const { return runner_; }

  void open(const QString& path);
  void cancel();

 signals:
  void stateChanged();

 private:
  Workspace& workspace_;
  JobRunner runner_;
};

}  // namespace bochner
