#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/execution.h"
#include "core/base/work.h"
#include "core/kernels/kernel.h"
#include "core/linalg/matrix.h"
#include "core/model/model.h"
#include "core/solvers/solution.h"

namespace bochner {

/// What a learner is given when its representation is the exact kernel.
struct MachineProblem {
  Kernel kernel;
  std::shared_ptr<const Schema> schema;
  Rows rows;
  Eigen::Ref<const Vector> targets;  ///< Values, or positions of classes.
  double penalty = 0;                ///< λ or C.
  double epsilon = 0;
  Index mostStepsPerRow = 0;  ///< As in MarginProblem.
};

struct MachineSolution {
  Model model;
  SolveSummary summary{};
  std::optional<std::vector<Index>> supportRows{};  ///< Ascending.
  bool converged = true;
};

/// A learner's solver for the exact kernel, and what it costs.
struct KernelMachine {
  MachineSolution (*solve)(const MachineProblem& problem, const Execution& execution) = nullptr;

  /// A machine that holds the kernel matrix trains on no more rows than exact's limit.
  bool (*needsKernelMatrix)(const Kernel& kernel) = nullptr;

  /// Both are for a model with that many centres. With support vectors, the work is only a typical
  /// figure.
  Work (*work)(const MachineProblem& problem, double centres) = nullptr;
  double (*memory)(const MachineProblem& problem, double centres, Index testRows) = nullptr;

  /// Whether k(x, x) must be the same for every x, as it is for a shift-invariant kernel.
  bool needsShiftInvariance = false;

  /// If the model keeps only some rows, its size and time cannot be counted beforehand.
  bool hasSupportVectors = false;

  /// The time then grows at most as the rows times this power of the support vectors.
  double supportPower = 1;
};

extern const KernelMachine kExactRidgeMachine;
extern const KernelMachine kSvmMachine;
extern const KernelMachine kCvmMachine;

}  // namespace bochner
