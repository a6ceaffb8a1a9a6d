#pragma once

#include <optional>

#include "core/measures/metrics.h"

namespace bochner {

/// How scores become predictions, and which metric ranks the models that make them.
struct Judging {
  Metric metric = Metric::Error;
  bool probabilities = false;
  std::optional<double> threshold{};  ///< On the probability of the second of two classes.
  bool byEvidence = false;  ///< Tuning and sweeps then go by the evidence, and not by validation.

  /// Whether models are calibrated, so that their probabilities decide their predictions.
  bool calibrates() const { return probabilities || threshold || metric == Metric::LogLoss; }
  Calibration withItsThreshold(Calibration calibration) const;

  /// Without whatever does not apply to the data, and with what is implied: probabilities if it
  /// calibrates, and for the balanced error of two classes the threshold that makes it least, which
  /// is the second's share of the rows.
  Judging suitedTo(const PreparedData& data) const;
  /// Throws SettingsError if anything does not apply.
  void requireSuits(const Outcome& outcome) const;

  /// From the scores of held-out rows, which are calibrated on those same rows if need be.
  Predictions ofHeldOut(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                        const Execution& execution) const;
  /// The metric's loss. Throws DataError if it is undefined.
  double lossOf(const Predictions& predicted, const Vector& targets, const Outcome& outcome) const;

  bool operator==(const Judging&) const = default;
};

}  // namespace bochner
