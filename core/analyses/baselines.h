#pragma once

#include "core/training/stages.h"

namespace bochner {

/// How two simple models do on the test rows: one that always predicts the same, and ridge on the
/// inputs themselves at λ = 1. The linear one goes by the settings' threshold, if they have one.
struct Baselines {
  Measures constant{};
  Measures linear{};
  Index linearRows = 0;  ///< A very large problem gives it only some of the training rows.
};

/// They have a log loss if the settings ask for probabilities, or if `withLogLoss`.
Baselines baselinesOf(const Setup& setup, bool withLogLoss, Stages& stages,
                      const Execution& execution);

}  // namespace bochner
