#pragma once

#include "core/search/climb.h"
#include "core/search/search.h"

namespace bochner {

/// The kernel that goes with a learned scaling. The Matérn term follows the smooth part of a
/// target, along learned directions. The Laplacian term follows its steps, input by input.
Kernel kernelForLearnedScaling();

/// A search under way: its rows, and the candidates that have entered so far. What enters is
/// decided elsewhere.
class Contest {
 public:
  /// Measures the baselines. The request and `onChange` must outlive this.
  Contest(const SearchRequest& request, const Execution& execution,
          const std::function<void(const Leaderboard&)>& onChange);

  const SearchRequest& request() const { return request_; }
  bool holds(const Field& field) const { return request_.held.contains(&field); }
  const Execution& execution() const { return execution_; }
  SearchRows& rows() { return rows_; }
  const Leaderboard& board() const { return board_; }

  /// The settings that every candidate starts from. Whatever is searched has its default in them,
  /// so that a search does not depend on the last one.
  const Settings& start() const { return start_; }
  /// The position among the input columns of a series' time, if that is an input.
  std::optional<std::size_t> timeColumn() const;
  /// Whether exact ridge could take all the rows with these settings, within the budget.
  bool affordsExact(const Settings& settings);
  /// Whether the target is an amount whose logarithm could be fitted in its place.
  bool mayTakeLogarithm() const;

  /// A candidate for each method that can use the settings' kernel. Unless methods are held, they
  /// are exact ridge if that is affordable, and otherwise Nyström and binning.
  std::vector<Candidate> candidatesWith(Settings settings);

  /// Gives a candidate its first round, with `alsoHeld` as they are. If `prepare` is given, it
  /// first completes the candidate's settings. If either fails, the board shows the candidate as
  /// failed.
  void enter(Candidate candidate, const std::string& activity, const FieldSet& alsoHeld = {},
             const std::function<void(Settings&, const Execution&)>& prepare = {});

  /// The positions of the candidates from `first` on, with the least loss first.
  std::vector<std::size_t> byLoss(std::size_t first = 0) const;
  /// The candidate at the first of those positions.
  const Candidate& leader(std::size_t first = 0) const;

  /// Runs the later rounds, and returns the ranked board. Throws SettingsError if every candidate
  /// has failed.
  Leaderboard finish();

 private:
  void leaveOutNearCopies();
  void measureBaselines();
  void tune(std::size_t k, int round, const Execution& execution);
  std::optional<TrialSize> sharedSize(const Candidate& candidate, int round) const;
  std::vector<std::size_t> survivors(int round) const;
  void publish() const;

  const SearchRequest& request_;
  Execution execution_;
  const std::function<void(const Leaderboard&)>& onChange_;
  Settings start_;
  SearchRows rows_;
  Leaderboard board_;
  std::vector<FieldSet> heldOf_;  ///< The fields that each candidate's rounds leave as they are.
};

}  // namespace bochner
