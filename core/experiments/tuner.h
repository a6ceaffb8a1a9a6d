#pragma once

#include <string>

#include "core/validation/validator.h"

namespace bochner {

/// Which settings are to be chosen, for the first method.
struct TuneRequest {
  DataSource source;
  Settings settings;
  bool lengthScale = true;
  bool penalty = true;  ///< The learner's: λ or C.
  bool scaling = true;

  /// The most work for one trial, in nominal flops. A larger problem is judged by a smaller one.
  double largestTrial = 3e12;

  /// Where trials are quick and take one pass, each is the mean over this many seeds, from the
  /// settings' own.
  int seeds = 1;
};

struct Tuning {
  Settings settings;
  double validationError = 0;  ///< The loss of the settings' metric.
  Folds folds{};               ///< Of the last and largest trials…
  Index draws = 0;             ///< …and their D.
  Index trials = 0;
  Index allRows = 0;
  Task task = Task::Classification;

  std::string validation{};  ///< It stands in for the folds where input scales were learned.

  /// How the choice was made.
  std::string describe() const;
};

/// Searches the usual scalings, ℓ from auto/100 to 10 × auto, and λ from 1e-6 to 1,000 (C from 0.01
/// to 1,000) on a small version of the problem, then climbs from the best on ever larger ones. Test
/// rows are never read. Input scales that are to be learned are chosen too.
Tuning tune(const TuneRequest& request, const Execution& execution);

}  // namespace bochner
