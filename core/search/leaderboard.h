#pragma once

#include "core/search/candidate.h"

namespace bochner {

/// What a search has found so far.
struct Leaderboard {
  /// The winner is first. The rest follow by their error, and those that failed are last.
  std::vector<Candidate> candidates{};
  std::optional<HeldOutScore> constant{};
  std::optional<HeldOutScore> linear{};
  Task task = Task::Classification;
  std::vector<std::string> columns{};  ///< The names of those that have input scales.
  std::string validation{};            ///< How the errors were measured.
  Metric metric = Metric::Error;       ///< The errors are its losses.
  Index trials = 0;
  bool finished = false;

  /// Null until a candidate has been measured.
  const Candidate* winner() const {
    return !candidates.empty() && candidates[0].trial ? candidates.data() : nullptr;
  }
  /// Null if it has not been measured.
  const Candidate* plain() const;

  /// Puts the candidates in order. Those within a standard error of the least error are level. Of
  /// them, the plain one wins, or else the one with the least loss.
  void rank();
};

}  // namespace bochner
