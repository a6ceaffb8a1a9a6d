#pragma once

#include "core/training/stages.h"

namespace bochner {

constexpr double kBaselineLambda = 1;

/// How two simple models do on the test rows: a constant prediction, and ridge on the inputs
/// themselves at λ = 1. The linear model uses the settings' threshold, if they have one.
struct Baselines {
  Measures constant{};
  Measures linear{};
  /// How many rows the linear model trained on. For a very large problem, that is only some of
  /// them.
  Index linearRows = 0;

  /// A series' forecast that repeats its last season.
  struct Repeated {
    std::string name;  ///< Such as "last week".
    Vector values;
    Measures measures;
  };
  std::optional<Repeated> lastSeason{};
};

/// Measures both baselines. For classes, the measures include the log loss if the settings ask for
/// probabilities, or if `withLogLoss` is true.
Baselines baselinesOf(const Setup& setup, bool withLogLoss, Stages& stages,
                      const Execution& execution);

}  // namespace bochner
