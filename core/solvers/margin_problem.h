#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// What the support vector machine and the Core Vector Machine are given.
struct MarginProblem {
  Kernel kernel;
  Rows rows;
  Vector targets;     ///< Positions of classes, or values.
  Index classes = 0;  ///< 0 for regression.
  double cost = 1;
  double epsilon = 0;  ///< Half the width of regression's tube.
  /// If it is not 0, the SVM throws SettingsError once it has taken this many steps for each row.
  Index mostStepsPerRow = 0;
};

/// f(x) = Σ weights(s, ·)·k(x, row support[s]) + offsets. Classes have a column for each pair of
/// them, as in pairwise.h.
struct Expansion {
  std::vector<Index> support{};  ///< Ascending.
  Matrix weights{};
  RowVector offsets{};
  bool converged = true;
};

/// C-SVC, one against one, or ε-SVR, by LIBSVM in a child process.
Expansion solveSvm(const MarginProblem& problem, const Execution& execution);

/// LIBSVM has only the Gaussian among these kernels; the others are handed over as a matrix.
bool svmNeedsKernelMatrix(const Kernel& kernel);

constexpr double kSvmCacheBytes = 200 << 20;

/// The Core Vector Machine (Tsang, Kwok and Cheung 2005; for regression, Tsang, Kwok and Lai 2005),
/// one against one: min ½‖w‖² + ½b² + ½C·Σξᵢ², where ξᵢ is how far f(xᵢ) is from the margin's right
/// side or from the tube. Its dual is a minimum enclosing ball, which a core set of rows
/// determines. It stops when no row outside that set has ξ over kCvmTolerance.
Expansion solveCvm(const MarginProblem& problem, const Execution& execution);

constexpr double kCvmTolerance = 1e-3;

}  // namespace bochner
