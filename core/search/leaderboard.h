#pragma once

#include "core/search/candidate.h"
#include "core/validation/fold_plan.h"

namespace bochner {

/// What a search has found so far.
struct Leaderboard {
  /// The winner is first. The rest follow by their error, and those that failed are last.
  std::vector<Candidate> candidates{};
  std::optional<HeldOutLoss> constant{};  ///< The baseline that predicts the same for every row.
  std::optional<HeldOutLoss> linear{};    ///< The baseline that is ridge on the inputs themselves.
  /// The baseline of a series, which repeats its last season.
  std::optional<HeldOutLoss> lastSeason{};
  std::string seasonName{};  ///< Such as "last week".
  Task task = Task::Classification;
  std::vector<std::string> columns{};     ///< The names of the input columns.
  std::vector<std::string> nearCopies{};  ///< Those that are left out as near copies of others.
  FoldPlan plan{};                        ///< The folds on which every loss was measured.
  Metric metric = Metric::Error;          ///< The metric of those losses.
  bool alongDates = false;                ///< Whether the time of a series is dates.
  Index trials = 0;
  bool finished = false;

  /// Null until a candidate has been measured.
  const Candidate* winner() const {
    return !candidates.empty() && candidates[0].trial ? candidates.data() : nullptr;
  }
  /// The plain candidate. It is null if that has not been measured.
  const Candidate* plain() const;

  /// Whether the periods of a kernel with these settings are in years, as those of unscaled dates
  /// are.
  bool periodsAreInYears(const Settings& settings) const {
    return alongDates && settings.data.scaling == &kNoScaling;
  }

  /// How the winner was found: "212 trials of 4 candidates, by 5-fold cross-validation".
  std::string describe() const;

  /// Puts the candidates in order. Those within a standard error of the least error are level.
  /// Among them, the plain candidate wins, or else the one with the least smoothed loss.
  void rank();
};

}  // namespace bochner
