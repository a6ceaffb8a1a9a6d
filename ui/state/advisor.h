#pragma once

#include <optional>

#include "core/search/search.h"
#include "ui/state/job_runner.h"

namespace bochner {

struct Closeness;
class Trainer;
class Workspace;

/// Chooses settings in the background, one request at a time, and owns the answers. An answer is
/// shown only while it holds for the present document, and an edit that would make it stale stops
/// the work. It is applied by itself, as one step of undo, unless the user has meanwhile edited a
/// field that it sets.
class Advisor : public QObject {
  Q_OBJECT

 public:
  Advisor(Workspace& workspace, Trainer& trainer);

  const JobRunner& runner() const { return runner_; }
  /// Stops the work. The search for the best model then keeps the best so far.
  void stop() { runner_.abandon(); }

  void tune();
  void fitByEvidence();
  /// The D that this finds is only offered.
  void recommend(const Closeness& closeness);

  /// What one of those three last found, or why it found nothing.
  QString advice() const;
  /// The label of a button that applies that advice. It is empty if there is nothing to apply.
  QString offer() const;
  void takeOffer();

  Effort effort = Effort::Normal;
  FieldSet held;  ///< The fields that findBestModel() leaves as they are.

  void findBestModel();
  bool isSearching() const { return runner_.busy() && running_ == &search_; }
  const Leaderboard& board() const;
  /// Why the board is empty although there was a search, or why its winner was not applied.
  QString boardNote() const;
  /// Makes that candidate the current run, and trains it however long it takes.
  void use(std::size_t position);
  bool isInUse(std::size_t position) const;

 signals:
  void changed();

 private:
  struct Answer {
    Question question;
    QString step;  ///< The name of the step of undo that applies it.
    std::optional<Settings> choice{};
    QString account{};
  };

  void ask(Answer& answer, const QString& step, FieldSet sets, const JobRunner::Job& job);
  void advise(const Settings& choice, const QString& account);
  void announce(const QString& text);
  void onDocumentChanged();
  bool holds(const Answer& answer) const;
  bool isUnedited(const Answer& answer) const;
  bool isApplied(const Answer& answer, const Settings& choice) const;
  void apply(const Answer& answer, const Settings& choice);
  bool mayApplyWinner() const;

  Workspace& workspace_;
  Trainer& trainer_;
  Answer advice_;
  Answer search_;
  Leaderboard board_;
  Answer* running_ = nullptr;  ///< The answer of the latest job.
  QString interruption_;       ///< Why the latest job was stopped, if an edit stopped it.
  bool announced_ = false;     ///< Whether the status bar shows a message that an edit outdates.
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
