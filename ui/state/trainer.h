#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <utility>

#include "core/base/errors.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Keeps the workspace's results up to date, by running the analyses of the plots in sight in the
/// background.
class Trainer : public QObject {
  Q_OBJECT

 public:
  enum class State { Working, UpToDate, Waiting, Cancelled, Failed, NeedsPoints };

  /// Starts on the workspace's document at once.
  explicit Trainer(Workspace& workspace);

  State state() const { return state_; }
  const JobRunner& runner() const { return runner_; }

  /// Goes on after Cancel, and makes the long fits that wait for it.
  void train();
  void cancel() { runner_.abandon(); }

 signals:
  void stateChanged();

 private:
  void submit(JobRunner::Handover handover);
  void settle();
  void setState(State state);

  Workspace& workspace_;
  State state_ = State::Working;
  /// The requests that Train was pressed for, which have no time limit.
  std::vector<AnalysisRequest> approved_;
  Document submitted_;
  Stages stages_;  ///< Touched only by the runner's thread, which ends before it.
  JobRunner runner_;
};

}  // namespace bochner
