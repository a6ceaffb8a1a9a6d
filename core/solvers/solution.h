#pragma once

#include <optional>

#include "core/linalg/matrix.h"
#include "core/solvers/evidence.h"

namespace bochner {

/// What a solver has to say beside its answer.
struct SolveSummary {
  double jitter = 0;  ///< Added to λ because the system was singular to rounding.
  std::optional<double> unconvergedResidual{};  ///< Relative; present if iterations ran out.
  Index steps = 0;            ///< Of conjugate gradients; 0 if the system was factorised.
  double featureSeconds = 0;  ///< Making features or kernel values, and their Gram.
  double solveSeconds = 0;
  bool shortOfMemory = false;          ///< With more memory, the system would have been factorised.
  std::optional<Evidence> evidence{};  ///< Of ridge, if the system was factorised.
};

struct Solution {
  Matrix weights;
  SolveSummary summary{};
};

}  // namespace bochner
