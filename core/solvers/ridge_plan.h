#pragma once

#include <limits>

#include "core/features/design.h"
#include "core/solvers/solver.h"

namespace bochner {

/// How ridge will be solved, and at what cost.
struct RidgePlan {
  Precision precision = Precision::Double;  ///< Of the Gram matrix, whole or sampled.
  Index steps = 0;                          ///< Of conjugate gradients, at most; 0 to factorise.
  bool tight = false;        ///< The steps are so cheap that they may as well go on to rounding.
  Index groupRows = 0;       ///< Of the sketch whose Gram matrix is the preconditioner; 0 for none.
  bool canFactorise = true;  ///< If the steps are not enough.
  bool canRefine = false;    ///< Passes over Z cost much less than a Gram matrix in double.
  /// If memory is too short to factorise: the most steps that would otherwise be taken.
  Index stepsGivenMemory = std::numeric_limits<Index>::max();
  Work work{};
  double bytes = 0;
};

struct RidgeDemands {
  double outputs = 1;
  double lambda = 0;
  Solver solver = Solver::Auto;
  int threads = 1;
};

/// The cheapest way that fits in memory; if none does, the smallest.
RidgePlan planRidge(const DesignCosts& costs, const RidgeDemands& demands);

/// How far a Gram matrix in single precision may move the weights, and how far iterations may stop
/// from the direct solver's fitted values. See docs/methods.md.
constexpr double kRidgeTolerance = 1e-3;
constexpr double kTightTolerance = 1e-7;

/// Weights that rounding has moved by a larger share are too slow to refine.
constexpr double kMostRefinableDrift = 0.15;

}  // namespace bochner
