#pragma once

#include <vector>

#include "core/analyses/curve.h"
#include "core/analyses/kernel_diagnostics.h"

namespace bochner {

/// The sizes of one map's errors |z(x)·z(y) − k(x, y)|, over the sample's pairs and several seeds.
struct MapErrors : InspectedMap {
  std::vector<double> errors{};  ///< All of them at the map's own D, ascending.
  Curve largestErrors{};
  bool bounded =
      false;  ///< Whether Hoeffding's bound applies: independent draws of one plain term.
};

struct ErrorBounds : KernelDiagnostics {
  using KernelDiagnostics::KernelDiagnostics;

  Index sampleRows = 0;
  std::vector<MapErrors> maps;
};

ErrorBounds measureErrorBounds(const DiagnosticsRequest& request, Stages& stages,
                               const Execution& execution);

/// Hoeffding's bound on P(|error| ≥ ε) for one pair: 2·exp(−2Dε²/R²), where one draw's term has
/// range R.
double hoeffdingBound(const Family& family, Index draws, double epsilon);

}  // namespace bochner
