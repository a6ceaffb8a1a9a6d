#pragma once

#include <optional>

#include "core/base/index.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

struct Closeness;

/// Tunes the settings, or recommends D, in the background.
class Advisor : public QObject {
  Q_OBJECT

 public:
  explicit Advisor(Workspace& workspace);

  const JobRunner& runner() const { return runner_; }

  /// What was last found, or why nothing was.
  const QString& advice() const { return advice_; }

  /// Present while it is advice on the present settings, and has not been taken.
  std::optional<Index> recommendedDraws() const;

  /// Applies what it chooses, as one step of undo, except to settings that are edited meanwhile.
  void tune();
  /// Likewise for the kernel and λ. An edit of the kernel stops it.
  void fitByEvidence();
  void recommend(const Closeness& closeness);
  void applyRecommendation();
  void cancel() { runner_.abandon(); }

 signals:
  void stateChanged();

 private:
  void submit(const JobRunner::Job& job);
  void apply(const Settings& chosen, const QString& account);

  Workspace& workspace_;
  Document asked_;
  QString advice_;
  std::optional<Index> draws_;
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
