#pragma once

#include <limits>

#include "core/features/design.h"
#include "core/solvers/solver.h"

namespace bochner {

/// How ridge will be solved, and at what cost.
struct RidgePlan {
  /// The precision of the Gram matrix. Single stands for accumulateRounded().
  Precision precision = Precision::Double;
  /// The most steps of conjugate gradients to take, or 0 to solve by factorising.
  Index steps = 0;
  /// Whether steps are so cheap that they run to kTightTolerance instead of kRidgeTolerance.
  bool tight = false;
  /// How many rows of Z are summed into each row of the sketch whose Gram matrix is the
  /// preconditioner, or 0 for no preconditioner.
  Index groupRows = 0;
  /// Whether to fall back on factorising if conjugate gradients do not converge.
  bool canFactorise = true;
  /// Whether refining the weights by passes over Z costs much less than a Gram matrix in double.
  bool canRefine = false;
  /// If a shortage of memory rules out factorising, this is what `steps` would have been with
  /// enough memory. A solve that takes more steps is reported as short of memory.
  Index stepsGivenMemory = std::numeric_limits<Index>::max();
  Work work{};
  double bytes = 0;
};

/// What planRidge needs to know about a ridge problem, besides the costs of its design matrix.
struct RidgeDemands {
  double outputs = 1;
  double lambda = 0;
  Solver solver = Solver::Auto;
  int threads = 1;
};

/// Chooses the cheapest way to solve the problem that fits in memory. If none fits, it chooses the
/// one that needs the least.
RidgePlan planRidge(const DesignCosts& costs, const RidgeDemands& demands);

/// The relative error that is accepted in a ridge fit: how far rounded features may move the
/// weights, and how far the fitted values of conjugate gradients, or of a path of penalties, may be
/// from the direct solver's. See docs/methods.md.
constexpr double kRidgeTolerance = 1e-3;
/// The relative residual at which conjugate gradients stop if their steps are cheap.
constexpr double kTightTolerance = 1e-7;

/// If rounding moves the fitted values by more than this share, the weights are too sensitive to be
/// refined by passes in single precision, and the Gram matrix is formed again in double.
constexpr double kMostRefinableError = 5e-3;

}  // namespace bochner
