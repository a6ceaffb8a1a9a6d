#pragma once

#include "core/experiments/sweep.h"

namespace bochner {

struct ComparisonRequest {
  Document document;
  std::vector<AxisChoice> plan;
  std::vector<SweepAxis> axes{};  ///< If not empty, these are varied in place of the plan's.
  MapSettings maps{};
  /// The only method to show. If null, one setting shows every method, and two show the first.
  const Method* method = nullptr;
  TimeLimit timeLimit{};
};

/// One method at one cell's values.
struct ComparedFit {
  const Method* method = nullptr;
  std::optional<DecisionMap> map{};
  std::string failure{};  ///< Why it has no map, if it will get none.
  bool waits = false;     ///< Whether it is put off until the user presses Train.
  CellErrors errors{};
};

/// The fits at a few values of one setting, or of two, to be compared by eye.
struct ValueComparison : AnalysisResult {
  using AnalysisResult::AnalysisResult;

  /// The validated measure: the settings' own if it was measured, and otherwise the error.
  Metric metric() const;
  /// The cell in which the method at this position validates best. It is absent until all are done.
  std::optional<Index> best(std::size_t series) const;

  SweepRequest sweep;
  std::vector<std::vector<ComparedFit>> cells;  ///< For each cell, a fit for each method.
  std::string validation;                       ///< The folds, in words.
};

/// Draws every cell's maps first, since the eye waits for those, and then validates the cells.
ValueComparison compareValues(const ComparisonRequest& request, Stages& stages,
                              const Execution& execution,
                              const SnapshotSink<ValueComparison>& onSnapshot = {});

}  // namespace bochner
