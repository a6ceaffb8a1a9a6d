#pragma once

#include <vector>

#include "core/base/execution.h"
#include "core/kernels/kernel.h"

namespace bochner {

/// What the support vector machine and the Core Vector Machine are given.
struct MarginProblem {
  Kernel kernel;
  Rows rows;
  Vector targets;      ///< Positions of classes, or values.
  Index classes = 0;   ///< 0 for regression.
  double cost = 1;     ///< C, the weight of the loss against the norm of the model.
  double epsilon = 0;  ///< Half the width of regression's tube.
  /// If it is not 0, the SVM throws SettingsError once it has taken this many steps for each row.
  Index mostStepsPerRow = 0;
};

/// A fitted kernel machine, f(x) = Σₛ weights(s, ·)·k(x, training row support[s]) + offsets. For
/// classification, the weights have a column for each class, and the offsets one for each pair, as
/// in pairwise.h.
struct Expansion {
  std::vector<Index> support{};  ///< The row numbers of the support vectors, in ascending order.
  Matrix weights{};
  RowVector offsets{};
  bool converged = true;
};

/// Trains a support vector machine with LIBSVM: C-SVC, one class against one, or ε-SVR for a
/// regression. LIBSVM runs through platform::runStoppably(), unless the execution is a guest.
Expansion solveSvm(const MarginProblem& problem, const Execution& execution);

/// Whether LIBSVM must be handed the whole kernel matrix. Of Bochner's kernels, it is left to
/// compute only the plain Gaussian itself.
bool svmNeedsKernelMatrix(const Kernel& kernel);

constexpr double kSvmCacheBytes = 200 << 20;

/// The Core Vector Machine (Tsang, Kwok and Cheung 2005; for regression, Tsang, Kwok and Lai 2005),
/// one class against one. It minimises ½‖w‖² + ½b² + ½C·Σξᵢ², where ξᵢ is how far f(xᵢ) falls short
/// of the margin, or lies outside the regression's tube. The dual problem is that of a minimum
/// enclosing ball, which a small core set of rows determines. It stops when no row outside that set
/// has ξ over kCvmTolerance.
Expansion solveCvm(const MarginProblem& problem, const Execution& execution);

constexpr double kCvmTolerance = 1e-3;

}  // namespace bochner
