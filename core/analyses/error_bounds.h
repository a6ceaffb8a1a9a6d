#pragma once

#include <vector>

#include "core/analyses/curve.h"
#include "core/analyses/kernel_diagnostics.h"

namespace bochner {

/// The sizes of one map's errors |z(x)·z(y) − k(x, y)|, over the sample's pairs and several seeds.
struct MapErrors : InspectedMap {
  std::vector<double> errors{};  ///< Every error at the map's own D, in ascending order.
  Curve largestErrors{};         ///< The largest error over the pairs, against D.
  /// Whether Hoeffding's bound applies, which needs independent draws and a plain kernel.
  bool bounded = false;
};

/// Each feature map's kernel errors on a sample of rows, to compare with Hoeffding's bound.
struct ErrorBounds : KernelDiagnostics {
  using KernelDiagnostics::KernelDiagnostics;

  Index sampleRows = 0;
  std::vector<MapErrors> maps;
};

ErrorBounds measureErrorBounds(const DiagnosticsRequest& request, Stages& stages,
                               const Execution& execution);

/// Hoeffding's bound on P(|error| ≥ ε) for one pair: 2·exp(−2Dε²/R²), where one draw's estimate
/// lies in an interval of width R. That is the family's `drawEstimateRange`, which must be present.
double hoeffdingBound(const Family& family, Index draws, double epsilon);

}  // namespace bochner
