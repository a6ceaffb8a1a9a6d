#pragma once

#include <map>

#include "core/analyses/decision_maps.h"

namespace bochner {

/// One method's errors along the steps of gradient descent. Each point is (steps, error).
struct TrainingCurve {
  Polyline training;
  Polyline test;
  /// The test error of ridge with the penalty λ + 1/ηt, where that is known.
  Polyline ridge;
};

struct TrainingCurves : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// The errors are measured on no more training rows, or test rows, than this.
  static constexpr Index kMostRows = 2000;

  std::map<const Method*, TrainingCurve> curves;
};

/// The steps at which curves end that must reach these: a power of ten, and at least 1,000.
Index lastStepsFor(Index steps);

/// Traces each descending method up to the document's steps, or until it diverges.
TrainingCurves traceTraining(const Document& document, TimeLimit limit, Stages& stages,
                             const Execution& execution);

/// The decision maps, with the way that each method's waves or neurons have come.
struct FeaturePaths : DecisionMaps {
  explicit FeaturePaths(const DecisionMaps& maps) : DecisionMaps(maps) {}

  /// The features' directions, as directionsOf() gives them, from as they were drawn to as they
  /// are. There is one entry if they do not learn.
  std::map<const Method*, std::vector<Matrix>> directions;
};

FeaturePaths traceFeatures(const MapRequest& request, Stages& stages, const Execution& execution);

}  // namespace bochner
