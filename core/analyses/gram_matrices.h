#pragma once

#include <vector>

#include "core/analyses/kernel_diagnostics.h"
#include "core/training/stages.h"

namespace bochner {

struct GramMatrix {
  Matrix values;
  Vector eigenvalues;  ///< In descending order.
};

/// The kernel matrix of the rows of sortedSample(), computed exactly and estimated by each map.
struct GramMatrices : KernelDiagnostics {
  using KernelDiagnostics::KernelDiagnostics;

  struct Estimate : InspectedMap {
    GramMatrix gram;
  };

  GramMatrix exact;
  std::vector<Estimate> maps;
};

GramMatrices compareGramMatrices(const DiagnosticsRequest& request, Stages& stages,
                                 const Execution& execution);

}  // namespace bochner
