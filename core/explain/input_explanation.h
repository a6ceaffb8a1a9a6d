#pragma once

#include "core/explain/effects.h"
#include "core/explain/explanation.h"
#include "core/measures/importance.h"

namespace bochner {

constexpr int kShuffles = 5;

/// Each method's response along one column, or over two.
struct Effects {
  std::vector<EffectGrid> grids;
  /// A row for each of the same few test rows, and a column for each node of the grids.
  std::map<const Method*, Matrix> responses{};
  bool calibrated = false;
};

/// Which columns matter, and how they act.
struct InputExplanation : Explanation {
  using Explanation::Explanation;

  /// Those of the inspected fit or, while it has none, of any. Null if there are none yet.
  const Importances* leadingImportances() const;

  Metric metric = Metric::Error;  ///< That of the settings, unless it is undefined.
  std::map<const Method*, std::shared_ptr<const Importances>> importances;
  std::optional<Effects> along;
  std::optional<Effects> overTwo;
};

/// The importances alone. A slow model is shuffled on fewer of the test rows.
InputExplanation rankInputs(const ExplainRequest& request, Stages& stages,
                            const Execution& execution,
                            const SnapshotSink<InputExplanation>& onSnapshot = {});

InputExplanation explainInputs(const ExplainRequest& request, Stages& stages,
                               const Execution& execution,
                               const SnapshotSink<InputExplanation>& onSnapshot = {});

}  // namespace bochner
