#pragma once

#include "core/explain/explanation.h"
#include "core/measures/operating_points.h"

namespace bochner {

/// One fit's probabilities of one class, on the test rows.
struct ProbabilityCurves {
  ProbabilityCurves(const Vector& probabilities, const Vector& actual, Index sought, Index classes);

  OperatingPoints points;
  /// For each of some equal bins of probability that has rows: their mean probability, and the
  /// share of them that are of the class.
  Polyline reliability;
};

/// What each threshold would find, and whether the probabilities can be believed. It has no curves
/// for a regression.
struct ThresholdExplanation : Explanation {
  ThresholdExplanation(const DecisionMaps& drawn, const ExplainRequest& request)
      : Explanation(drawn, request), maps(drawn) {}

  /// Null until the inspected fit has curves, and if the test rows lack the class or any other.
  const OperatingPoints* inspectedPoints() const;
  /// The probability from which a fit to two classes predicts the shown one. If its predictions do
  /// not go by probabilities, this is where its score is 0.
  std::optional<double> thresholdOf(const Method& method) const;
  /// Turns a threshold on the shown class into the setting, which is on the second, and back.
  double mirrored(double threshold) const;

  DecisionMaps maps;
  std::map<const Method*, std::shared_ptr<const ProbabilityCurves>> curves;
};

ThresholdExplanation explainThresholds(const ExplainRequest& request, Stages& stages,
                                       const Execution& execution,
                                       const SnapshotSink<ThresholdExplanation>& onSnapshot = {});

/// The threshold with the fewest digits that picks the rows of that point, or of one up to `slack`
/// further on.
double plainThreshold(const OperatingPoints& points, Index k, Index slack);
/// The first point that finds at least that share of the class.
Index pointWithRecall(const OperatingPoints& points, double recall);

}  // namespace bochner
