#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// Where each row's score is wanted: from 1 up, from −1 down, or within ε of its target.
struct Bounds {
  Vector low;
  Vector high;

  /// The signed way from each score to its bounds; 0 within them.
  Vector shortfall(const Vector& scores) const {
    return scores.cwiseMax(low).cwiseMin(high) - scores;
  }
};

/// The Core Vector Machine's problem on a few rows: the weights γ of f = Σ γᵢ·(k(xᵢ, ·) + 1) with
/// γ = C·shortfall(f). `weights` holds a warm start. False if they could not be found to
/// `tolerance`.
[[nodiscard]] bool solveCoreSet(const Kernel& kernel, const Rows& rows, const Bounds& bounds,
                                double cost, double tolerance, Vector& weights,
                                const Execution& execution);

}  // namespace bochner
