#pragma once

#include <optional>

#include "core/linalg/matrix.h"
#include "core/solvers/evidence.h"

namespace bochner {

/// What a solver reports about a solve, besides the weights.
struct SolveSummary {
  double jitter = 0;  ///< Added to λ because the system was singular to rounding.
  /// The relative residual, present only if conjugate gradients ran out of steps.
  std::optional<double> unconvergedResidual{};
  Index steps = 0;  ///< The steps of conjugate gradients taken; 0 if the system was factorised.
  /// The time spent making features or kernel values, and their Gram matrix.
  double featureSeconds = 0;
  double solveSeconds = 0;
  bool shortOfMemory = false;  ///< With more memory, the system would have been factorised.
  /// The evidence of a ridge fit. Absent unless the system was factorised.
  std::optional<Evidence> evidence{};
};

struct Solution {
  Matrix weights;
  SolveSummary summary{};
};

}  // namespace bochner
