#include "core/solvers/kernel_machine.h"

#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/solvers/exact_ridge.h"
#include "core/solvers/margin_problem.h"

namespace bochner {
namespace {

MachineSolution solveRidgeMachine(const MachineProblem& problem, const Execution& execution) {
  const CentredTargets targets = centredTargets(problem.targets, problem.schema->outcome);
  Solution solution = solveExactRidge(problem.kernel, problem.rows, targets.values, problem.penalty,
                                      problem.solver, execution);
  return {{problem.schema, std::make_shared<KernelMap>(problem.kernel, problem.rows),
           std::move(solution.weights), targets.means},
          solution.summary};
}

/// A regression's target is standardised, so that C and ε mean the same in any units.
template <Expansion (*Solve)(const MarginProblem&, const Execution&)>
MachineSolution solveMarginMachine(const MachineProblem& problem, const Execution& execution) {
  const Stopwatch stopwatch;
  const Index classes = problem.schema->outcome.classCount();
  const Vector targets = problem.schema->outcome.fittedFrom(problem.targets);
  const double mean = classes > 0 ? 0 : targets.mean();
  const double spread = (targets.array() - mean).matrix().stableNorm() / std::sqrt(targets.size());
  const double unit = classes > 0 || spread == 0 ? 1 : spread;
  const Expansion found =
      Solve({problem.kernel, problem.rows, (targets.array() - mean) / unit, classes,
             problem.penalty, problem.epsilon, problem.mostStepsPerRow},
            execution);
  Model model{problem.schema,
              std::make_shared<KernelMap>(problem.kernel, picked(problem.rows, found.support)),
              unit * found.weights, unit * found.offsets.array() + mean, classes > 2};
  for (Index s = 0; classes > 2 && s < std::ssize(found.support); ++s)
    model.supportClasses.push_back(nearestWhole(targets(found.support[s])));
  // Of two classes, each support vector has a weight against just one.
  if (classes == 2) model.weights = model.weights.rowwise().sum().eval();
  return {std::move(model), {.solveSeconds = stopwatch.seconds()}, found.support, found.converged};
}

double rowsIn(const MachineProblem& problem) {
  return static_cast<double>(problem.rows.rows());
}

double inputsIn(const MachineProblem& problem) {
  return problem.rows.valuesPerRow();
}

double kernelFlops(const MachineProblem& problem) {
  return problem.kernel.flopsPerValue(problem.rows);
}

double expansionBytes(const MachineProblem& problem, double centres, Index testRows) {
  // LIBSVM keeps a solution for each pair of classes, which comes to a number for each row and
  // class.
  const auto classes =
      static_cast<double>(std::max<Index>(problem.schema->outcome.classCount(), 1));
  return sizeof(double) *
         (centres * inputsIn(problem) + classes * (3 * rowsIn(problem) + 2 * centres + 8 * classes +
                                                   static_cast<double>(testRows)));
}

ExactPlan planOf(const MachineProblem& problem, double rows) {
  return planExactRidge({problem.kernel, problem.rows, nearestWhole(rows),
                         problem.schema->outcome.outputs(), problem.penalty, problem.solver});
}

Work svmWork(const MachineProblem& problem, double centres) {
  // LIBSVM makes kernel values one at a time, without SIMD, and makes many of them again.
  constexpr double kSlowdown = 30;
  return {kSlowdown * rowsIn(problem) * centres * kernelFlops(problem)};
}

double svmMemory(const MachineProblem& problem, double centres, Index testRows) {
  constexpr double kBytesPerNode = 16;
  constexpr double kSolverBytesPerRow = 150;  // LIBSVM's gradients, bounds and orderings.
  const double n = rowsIn(problem);
  const Rows sample = problem.rows.first(256);
  double nonZeros = 0;
  sample.forEachValue([&](Index, Index, double value) { nonZeros += value != 0 ? 1 : 0; });
  nonZeros /= static_cast<double>(sample.rows());
  const double nodes = svmNeedsKernelMatrix(problem.kernel) ? n : nonZeros;
  return n * (kBytesPerNode * nodes + kSolverBytesPerRow) +
         std::min(kSvmCacheBytes, sizeof(float) * n * centres) +
         expansionBytes(problem, centres, testRows);
}

Work cvmWork(const MachineProblem& problem, double centres) {
  // Every row is scored once in each of the later rounds, and each round solves the core set.
  constexpr double kPassesOverRows = 15;
  constexpr double kFlopsPerCubedCentre = 6;
  return {centres * (kPassesOverRows * rowsIn(problem) * kernelFlops(problem) +
                     kFlopsPerCubedCentre * centres * centres)};
}

double cvmMemory(const MachineProblem& problem, double centres, Index testRows) {
  constexpr double kVectorsPerRow = 6;  // Targets, bounds, scores and positions.
  return sizeof(double) *
             (2 * centres * centres + rowsIn(problem) * (inputsIn(problem) + kVectorsPerRow)) +
         expansionBytes(problem, centres, testRows);
}

}  // namespace

constinit const KernelMachine kExactRidgeMachine{
    .solve = solveRidgeMachine,
    .needsKernelMatrix = [](const Kernel&) { return true; },
    .work = [](const MachineProblem& problem, double rows) { return planOf(problem, rows).work; },
    .memory = [](const MachineProblem& problem, double rows,
                 Index) { return planOf(problem, rows).bytes; },
};

constinit const KernelMachine kSvmMachine{
    .solve = solveMarginMachine<solveSvm>,
    .needsKernelMatrix = svmNeedsKernelMatrix,
    .work = svmWork,
    .memory = svmMemory,
    .hasSupportVectors = true,
};

constinit const KernelMachine kCvmMachine{
    .solve = solveMarginMachine<solveCvm>,
    .needsKernelMatrix = [](const Kernel&) { return false; },
    .work = cvmWork,
    .memory = cvmMemory,
    .needsShiftInvariance = true,
    .hasSupportVectors = true,
    .supportPower = 1.5,  // The core set is factorised too.
};

}  // namespace bochner
