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
#include "core/solvers/solver.h"

namespace bochner {

/// What a learner is given when its representation is the exact kernel.
struct MachineProblem {
  Kernel kernel;
  std::shared_ptr<const Schema> schema;
  Rows rows;
  Eigen::Ref<const Vector> targets;  ///< Values, or positions of classes.
  double penalty = 0;                ///< λ for ridge, or C for the SVM and the CVM.
  double epsilon = 0;         ///< Half the width of the loss-free tube of an SVM or CVM regression.
  Index mostStepsPerRow = 0;  ///< As in MarginProblem.
  Solver solver = Solver::Auto;  ///< Only ridge has a choice.
};

struct MachineSolution {
  Model model;
  SolveSummary summary{};
  /// The rows that are support vectors, in ascending order. Absent for ridge, which keeps every
  /// row.
  std::optional<std::vector<Index>> supportRows{};
  bool converged = true;
};

/// A learner's solver for the exact kernel, and what it costs.
struct KernelMachine {
  MachineSolution (*solve)(const MachineProblem& problem, const Execution& execution) = nullptr;

  /// Whether the machine needs every entry of the kernel matrix for this kernel. If so, it trains
  /// on no more rows than the row limit of exact ridge.
  bool (*needsKernelMatrix)(const Kernel& kernel) = nullptr;

  /// `work` and `memory` predict the cost of fitting a model that keeps `centres` training rows.
  /// For a machine with support vectors, the work is only a typical figure.
  Work (*work)(const MachineProblem& problem, double centres) = nullptr;
  double (*memory)(const MachineProblem& problem, double centres, Index testRows) = nullptr;

  /// Whether k(x, x) must be the same for every x, as it is for a shift-invariant kernel.
  bool needsShiftInvariance = false;

  /// Whether the model keeps only some training rows, its support vectors. If so, its size and
  /// training time cannot be counted beforehand.
  bool hasSupportVectors = false;

  /// For a machine with support vectors, the training time grows at most as
  /// rows × (support vectors)^supportPower.
  double supportPower = 1;
};

extern const KernelMachine kExactRidgeMachine;
extern const KernelMachine kSvmMachine;
extern const KernelMachine kCvmMachine;

}  // namespace bochner
