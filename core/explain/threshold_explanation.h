#pragma once

#include "core/explain/explanation.h"
#include "core/measures/operating_points.h"

namespace bochner {

/// The ROC, precision–recall and reliability curves of one fit's probabilities of one class, on the
/// test rows.
struct ProbabilityCurves {
  ProbabilityCurves(const Vector& probabilities, const Vector& actual, Index sought, Index classes);

  OperatingPoints points;
  /// The reliability diagram. The rows are put in equal bins of probability, and each bin that has
  /// rows gives a point: their mean probability, and the share of them that are of the class.
  Polyline reliability;
};

/// What each threshold would find, and whether the probabilities can be believed. It has no curves
/// for a regression.
struct ThresholdExplanation : Explanation {
  ThresholdExplanation(const DecisionMaps& drawn, const ExplainRequest& request)
      : Explanation(drawn, request), maps(drawn) {}

  /// The operating points of the inspected fit. Null until that fit has curves, and also if all the
  /// test rows, or none, are of the shown class.
  const OperatingPoints* inspectedPoints() const;
  /// The area under the ROC curve of inspectedPoints(), which must not be null, with its interval.
  Measurement area() const;
  /// With two classes, the probability from which the method predicts the shown class. If its
  /// predictions do not use probabilities, this is the probability at a score of 0. It is absent
  /// with more classes, or without a calibration.
  std::optional<double> thresholdOf(const Method& method) const;
  /// Converts between a threshold on the shown class and the setting, which is a threshold on the
  /// second class: 1 − threshold if the first class is shown, and otherwise unchanged.
  double mirrored(double threshold) const;

  DecisionMaps maps;
  std::map<const Method*, std::shared_ptr<const ProbabilityCurves>> curves;
};

ThresholdExplanation explainThresholds(const ExplainRequest& request, Stages& stages,
                                       const Execution& execution,
                                       const SnapshotSink<ThresholdExplanation>& onSnapshot = {});

/// A threshold with few digits that gives operating point k, or one of the next `slack` points.
double plainThreshold(const OperatingPoints& points, Index k, Index slack);
/// The first operating point whose recall is at least `recall`.
Index pointWithRecall(const OperatingPoints& points, double recall);

}  // namespace bochner
