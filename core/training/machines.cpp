#include "core/training/machines.h"

#include <cmath>

#include "core/base/stopwatch.h"
#include "core/features/kernel_map.h"
#include "core/learn/exact_ridge.h"
#include "core/learn/margin_problem.h"
#include "core/learn/pairwise.h"

namespace bochner {
namespace {

Fit fitExact(const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const ScaledKernel& kernel = key.features.draw.kernel;
  const ConstMatrixRef rows = key.features.rows();
  const CentredTargets targets =
      centredTargets(data.train.targets.head(rows.rows()), data.outcome());
  Solution solution = solveExactRidge(kernel, rows, targets.values, key.penalty, execution);
  Model model{data.schema, std::make_shared<KernelMap>(kernel, rows), std::move(solution.weights),
              targets.means};
  return evaluated({std::move(model)}, solution.summary, key, execution);
}

/// A regression's target is standardised, so that C and ε mean the same in any units.
template <Expansion (*Solve)(const MarginProblem&, const Execution&)>
Fit fitMargin(const FitKey& key, const Execution& execution) {
  const Stopwatch stopwatch;
  const PreparedData& data = *key.features.data;
  const Index classes = data.outcome().classCount();
  const Vector targets = data.train.targets.head(key.features.trainRows);
  const double mean = classes > 0 ? 0 : targets.mean();
  const double spread = (targets.array() - mean).matrix().stableNorm() / std::sqrt(targets.size());
  const double unit = classes > 0 || spread == 0 ? 1 : spread;
  const ScaledKernel& kernel = key.features.draw.kernel;
  const ConstMatrixRef rows = key.features.rows();
  const Expansion found =
      Solve({kernel, rows, (targets.array() - mean) / unit, classes, key.penalty, key.epsilon},
            execution);

  Fit fit{
      .model = {data.schema, std::make_shared<KernelMap>(kernel, rows(found.support, Eigen::all)),
                unit * found.weights, unit * found.offsets.array() + mean, classes > 2},
      .converged = found.converged,
      .supportRows = found.support};
  if (!found.converged) fit.warnings.emplace_back("not converged: lower C");
  return evaluated(std::move(fit), {.solveSeconds = stopwatch.seconds()}, key, execution);
}

double rowsIn(const FitKey& key) {
  return static_cast<double>(key.features.trainRows);
}

double inputsIn(const FitKey& key) {
  return static_cast<double>(key.features.data->inputs());
}

double kernelFlops(const FitKey& key) {
  return KernelMap::flopsPerEntry(key.features.data->inputs());
}

double expansionBytes(const FitKey& key, double centres) {
  const auto decisions =
      static_cast<double>(pairwise::columns(key.features.data->outcome().classCount()));
  return sizeof(double) * (centres * (inputsIn(key) + 2 * decisions) +
                           static_cast<double>(key.testRows) * decisions);
}

double svmMemory(const FitKey& key, double centres) {
  constexpr double kBytesPerNode = 16;
  const double n = rowsIn(key);
  const Index sampled = std::min<Index>(key.features.trainRows, 256);
  const double nonZeros =
      static_cast<double>((key.features.data->train.sample(sampled).array() != 0).count()) /
      static_cast<double>(sampled);
  const double nodes = svmNeedsKernelMatrix(*key.features.draw.kernel.shape) ? n : nonZeros;
  return n * (kBytesPerNode * nodes + 150) + std::min(kSvmCacheBytes, sizeof(float) * n * centres) +
         expansionBytes(key, centres);
}

}  // namespace

constinit const KernelMachine kExactRidge{
    fitExact, [](const Kernel&) { return true; },
    [](const FitKey& key, double n) {
      return Work{n * n * (0.4 * (n + 200) + kernelFlops(key) / 2)};
    },
    [](const FitKey& key, double n) { return sizeof(double) * n * (n + inputsIn(key)); }};

constinit const KernelMachine kSvm{fitMargin<solveSvm>, svmNeedsKernelMatrix,
                                   [](const FitKey& key, double centres) {
                                     return Work{30 * rowsIn(key) * centres * kernelFlops(key)};
                                   },
                                   svmMemory};

constinit const KernelMachine kCvm{
    fitMargin<solveCvm>, [](const Kernel&) { return false; },
    [](const FitKey& key, double centres) {
      return Work{centres * (15 * rowsIn(key) * kernelFlops(key) + 6 * centres * centres)};
    },
    [](const FitKey& key, double centres) {
      return sizeof(double) * (2 * centres * centres + rowsIn(key) * (inputsIn(key) + 6)) +
             expansionBytes(key, centres);
    }};

}  // namespace bochner
