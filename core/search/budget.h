#pragma once

#include <array>
#include <vector>

#include "core/settings/settings.h"

namespace bochner {

enum class Effort { Quick, Normal, Thorough };
constexpr std::array<std::string_view, 3> kEffortIds{"quick", "normal", "thorough"};

/// One round of a search. Its work is that of each candidate, over all the folds.
struct Round {
  std::size_t candidates = 0;  ///< The most that go on to it. The first round takes all.
  double trialWork = 0;        ///< A trial has as many rows and as large a D as this allows.
  double climbWork = 0;        ///< The candidate's trials stop once they have taken this much.
};

/// What a search tries, and how much work it may do. Work is counted in nominal flops and never by
/// the clock, so a result does not depend on the machine. Two cores do about 7e10 a second.
struct Budget {
  /// Beside the plain and the learned candidates, each of these kernels is tried with each scaling.
  std::vector<const Scaling*> scalings;
  std::vector<const KernelShape*> kernels;
  std::vector<const KernelShape*> trends;  ///< The kernels to try for the trend of a series.
  Index heldOutRows = 0;                   ///< Folds are used until they hold out this many rows.
  /// Whether a series is validated on two stretches, or only the latest.
  bool forecastsTwice = true;
  Index mostRows = 0;  ///< No trial trains on more rows than this.
  /// Exact ridge is tried if its fit to all the rows takes no more than this.
  double exactWork = 0;
  std::vector<Round> rounds;
};

/// The budget for finding the best model, which spreads its work over many candidates.
Budget budgetOf(Effort effort);

/// The budget for tuning the settings' first method. Its candidates differ only in their scaling,
/// so each gets more work. No trial takes more than `largestTrial`.
Budget tuningBudget(const Settings& settings, double largestTrial = 3e12);

}  // namespace bochner
