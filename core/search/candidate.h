#pragma once

#include <set>

#include "core/processes/input_scales.h"
#include "core/search/search_folds.h"

namespace bochner {

/// The settings that a search leaves as they are.
using HeldFields = std::set<const Field*>;

/// What a candidate's best trial of its latest round found.
struct CandidateTrial {
  HeldOutScore score;
  Index rows = 0;      ///< That a fold trained on.
  double seconds = 0;  ///< To train one fold. It is only shown, and sways no choice.
  double bytes = 0;    ///< Of one fold's model.
};

/// A scaling, input scales, a kernel and a method. Each round gives it a size, and tunes its ℓ and
/// λ.
struct Candidate {
  /// They have one method, and make this candidate a run.
  Settings settings;
  /// Learned scales: each fold's are from its own training rows, so that validation is honest. The
  /// settings have their mean.
  std::vector<LearnedScales> foldScales{};
  double neighbourShare = 0;  ///< In the learning of those.
  /// Whether the method is exact ridge where that is affordable, and Nyström otherwise.
  bool exactOrNystroem = false;
  bool plain = false;

  int round = -1;                         ///< The latest that it was in.
  std::optional<CandidateTrial> trial{};  ///< It is absent if that round failed…
  std::string failure{};                  ///< …for this reason.

  const Method& method() const { return *settings.methods[0]; }
  double loss() const { return trial ? trial->score.loss() : INFINITY; }

  /// Also starts ℓ and λ from what the evidence prefers, unless they are held.
  void takeScales(std::vector<LearnedScales> scales, const HeldFields& held);
};

/// In nominal flops, over all the folds.
struct RoundWork {
  double trial = 0;  ///< Rows and D are as large as this allows.
  double tuning = 0;
};

/// Sizes the candidate, and then moves its ℓ and λ (or C) downhill until they settle or the work is
/// spent. A fit that fails is recorded in the candidate. Returns the number of trials.
int tuneCandidate(Candidate& candidate, SearchFolds& folds, const HeldFields& held, RoundWork work,
                  const Execution& execution);

}  // namespace bochner
