#pragma once

#include <optional>

#include "core/learn/metrics.h"

namespace bochner {

/// How scores become predictions, and which metric ranks the models that make them.
struct Judging {
  Metric metric = Metric::Error;
  bool probabilities = false;
  std::optional<double> threshold{};  ///< On the probability of the second of two classes.

  /// Whether models are calibrated, so that their probabilities decide their predictions.
  bool calibrates() const { return probabilities || threshold || metric == Metric::LogLoss; }
  Calibration withItsThreshold(Calibration calibration) const;

  /// Without whatever does not apply to the outcome.
  Judging suitedTo(const Outcome& outcome) const;
  /// Throws SettingsError if anything does not.
  void requireSuits(const Outcome& outcome) const;
  /// What tuning goes by. Two classes have the least balanced error where the threshold is the
  /// second's share of the rows, so that is taken if none is given.
  Judging forTuning(const PreparedData& data) const;

  /// From the scores of held-out rows, which are calibrated on those same rows if need be.
  Predictions ofHeldOut(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                        const Execution& execution) const;
  /// The metric's loss. Throws DataError if it is undefined.
  double lossOf(const Predictions& predicted, const Vector& targets, const Outcome& outcome) const;

  bool operator==(const Judging&) const = default;
};

}  // namespace bochner
