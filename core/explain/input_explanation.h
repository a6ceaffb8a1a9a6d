#pragma once

#include "core/explain/effects.h"
#include "core/explain/explanation.h"
#include "core/measures/importance.h"

namespace bochner {

/// How many times each column is shuffled to measure its importance.
constexpr int kShuffles = 5;

/// Each method's response (see responseOf) as one column is varied, or as two are.
struct Effects {
  std::vector<EffectGrid> grids;
  /// For each method, the response at each step of the grid, or pair of steps of the two grids.
  std::map<const Method*, RowVector> responses{};
  bool calibrated = false;
};

/// Which columns matter, and how they act.
struct InputExplanation : Explanation {
  using Explanation::Explanation;

  /// The importances of the inspected fit or, until it has some, those of another. Null if there
  /// are none yet.
  const Importances* leadingImportances() const;

  /// The metric of the importances: the settings' own, or the error if that one is undefined.
  Metric metric = Metric::Error;
  std::map<const Method*, std::shared_ptr<const Importances>> importances;
  std::optional<Effects> along;    ///< The effects of the shown column.
  std::optional<Effects> overTwo;  ///< The effects of two columns, if a second was chosen.
};

/// Finds the columns' importances, but not their effects. A slow model is measured on fewer of the
/// test rows.
InputExplanation rankInputs(const ExplainRequest& request, Stages& stages,
                            const Execution& execution,
                            const SnapshotSink<InputExplanation>& onSnapshot = {});

/// Finds the columns' importances, and then the effects of the chosen or most important column.
InputExplanation explainInputs(const ExplainRequest& request, Stages& stages,
                               const Execution& execution,
                               const SnapshotSink<InputExplanation>& onSnapshot = {});

}  // namespace bochner
