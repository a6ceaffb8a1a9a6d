#pragma once

#include <optional>

#include "core/measures/metrics.h"

namespace bochner {

/// How scores become predictions, and which metric ranks the models that make them.
struct Judging {
  Metric metric = Metric::Error;
  bool probabilities = false;
  /// With two classes, the second is predicted when its probability is at least this.
  std::optional<double> threshold{};
  /// Whether tuning and sweeps rank models by the evidence instead of by validation.
  bool byEvidence = false;
  /// Whether every method is logistic regression, whose scores give probabilities as they are. It
  /// is set when the settings are prepared.
  bool scoresAreLogOdds = false;

  /// Whether models are calibrated, so that their probabilities decide their predictions.
  bool calibrates() const { return probabilities || threshold || metric == Metric::LogLoss; }
  Calibration withItsThreshold(Calibration calibration) const;
  /// The calibration that the scores of held-out rows call for, with the threshold.
  Calibration calibrationFor(const Matrix& scores, const Vector& targets,
                             const Execution& execution) const;

  /// A copy adapted to the data. A metric or threshold that does not apply is dropped, and
  /// `probabilities` is set if calibrates() and there are classes. For the balanced error of two
  /// classes, a missing threshold becomes the one that minimises that error, which is the second
  /// class's share of the training rows.
  Judging suitedTo(const PreparedData& data) const;
  /// Throws SettingsError if the metric, the threshold or `probabilities` does not apply to
  /// `outcome`.
  void requireSuits(const Outcome& outcome) const;

  /// Turns the scores of held-out rows into predictions. If calibrates(), the scores are first
  /// calibrated on those same rows. So is the mean of a logarithmic fit.
  Predictions predictHeldOut(const Matrix& scores, const Vector& targets, const Outcome& outcome,
                             const Execution& execution) const;
  /// The metric as a loss, so that less is better. Throws DataError if the metric is undefined.
  double lossOf(const Predictions& predicted, const Vector& targets, const Outcome& outcome) const;

  bool operator==(const Judging&) const = default;
};

}  // namespace bochner
