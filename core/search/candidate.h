#pragma once

#include "core/settings/settings.h"
#include "core/validation/held_out_loss.h"

namespace bochner {

/// How large a problem a trial was run on.
struct TrialSize {
  Index rows = 0;  ///< The model takes this many training rows, less those that a fold holds out.
  Index draws = 0;
  const Method* method = nullptr;

  bool operator==(const TrialSize&) const = default;
};

/// The best trial of a candidate's latest round.
struct CandidateTrial {
  HeldOutLoss loss;
  TrialSize size{};
  Index foldRows = 0;  ///< The number of rows that one fold trained on.
  double seconds = 0;  ///< The predicted time of one fold's fit. It sways no choice.
  double bytes = 0;    ///< The predicted size of one fold's model.
};

/// A way to prepare the inputs, a kernel and a method. Each round of the search gives it a size,
/// and tunes its ℓ and λ.
struct Candidate {
  /// The settings that make this candidate a run. They have one method.
  Settings settings;

  /// Whether it is the search's first and simplest candidate, which wins ties.
  bool plain = false;
  bool fromTimeAlone = false;  ///< Whether it forecasts a series by a sum that the evidence fitted.

  /// How its latest round ended.
  enum class Progress {
    Climbing,  ///< The work ran out first.
    InValley,  ///< No coarse step of ℓ or λ gained.
    Settled,   ///< No fine step gained either, so only a larger size could improve it.
  };

  int round = -1;  ///< The latest round that it was in.
  Progress progress = Progress::Climbing;
  std::optional<CandidateTrial> trial{};  ///< Absent if every trial has failed.
  std::string failure{};                  ///< Why its last failed trial failed.

  const Method& method() const { return *settings.methods[0]; }
  bool learnsScaling() const { return settings.data.scaling == &kLearnedScaling; }
  double loss() const { return trial ? trial->loss.smoothed() : INFINITY; }
};

}  // namespace bochner
