#pragma once

#include "core/base/execution.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// The interval in which each row's score has no loss: from 1 up for the positive class, from −1
/// down for the negative class, or within ε of the target for a regression.
struct Bounds {
  Vector low;
  Vector high;

  /// The signed amount that must be added to each score to bring it within its bounds, which is 0
  /// if it is already there.
  Vector shortfall(const Vector& scores) const {
    return scores.cwiseMax(low).cwiseMin(high) - scores;
  }
};

/// Solves the Core Vector Machine's problem on a few rows, its core set. It finds the weights γ of
/// f = Σ γᵢ·(k(xᵢ, ·) + 1) for which γ = C·shortfall(f), where C is `cost`. `weights` holds a
/// starting guess, and receives γ. Returns false if γ/C could not be brought within `tolerance` of
/// the shortfall.
[[nodiscard]] bool solveCoreSet(const Kernel& kernel, const Rows& rows, const Bounds& bounds,
                                double cost, double tolerance, Vector& weights,
                                const Execution& execution);

}  // namespace bochner
