#pragma once

#include "core/search/best_model.h"
#include "ui/state/job_runner.h"

namespace bochner {

class Trainer;
class Workspace;

/// Runs the search for the best model in the background, and keeps its leaderboard.
class ModelFinder : public QObject {
  Q_OBJECT

 public:
  ModelFinder(Workspace& workspace, Trainer& trainer);

  const JobRunner& runner() const { return runner_; }
  /// It is emptied when the data or its split changes, as its errors are then of other rows.
  const Leaderboard& board() const { return board_; }

  Effort effort = Effort::Normal;
  HeldFields held;

  /// When the search ends or is stopped, the best so far becomes the current run, as one step of
  /// undo; unless the settings were changed meanwhile.
  void find();
  void stop() { runner_.abandon(); }

  /// Makes that candidate the current run, and trains it however long it takes.
  void use(std::size_t position);
  bool isInUse(std::size_t position) const;

 signals:
  void changed();

 private:
  void apply(const Candidate& candidate);
  bool mayApplyWinner() const;

  Workspace& workspace_;
  Trainer& trainer_;
  Document asked_;
  Leaderboard board_;
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
