#pragma once

#include "core/analyses/decision_maps.h"

namespace bochner {

/// How a fit changes as its columns pass the number of its training rows (Belkin et al. 2019).
struct DescentCurve {
  /// The medians of three draws.
  struct Step {
    Index columns = 0;
    double trainingError = 0;
    std::optional<double> testError;
    double weightNorm = 0;
  };

  const Method* method = nullptr;
  Index rows = 0;  ///< All the training rows, or a sample of them.
  Index columnsPerDraw = 1;
  std::vector<Step> steps{};
};

struct DoubleDescent : DecisionMaps {
  explicit DoubleDescent(const DecisionMaps& maps) : DecisionMaps(maps) {}

  /// Of the first method whose columns follow D, or else of one that could take the kernel. It is
  /// null if there is none.
  std::shared_ptr<const DescentCurve> curve;
};

DoubleDescent traceDoubleDescent(const MapRequest& request, Stages& stages,
                                 const Execution& execution);

}  // namespace bochner
