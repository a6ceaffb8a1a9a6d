#include "core/training/cost.h"

#include <cmath>

#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/linalg/machine_rates.h"
#include "core/platform/memory.h"
#include "core/platform/threads.h"
#include "core/training/loss_fit.h"

namespace bochner {
namespace {

Workload machineWorkload(const FitKey& key, double centres) {
  const KernelMachine& machine = *key.features.method->learner->machine;
  const MachineProblem problem = machineProblem(key);
  const Work work = machine.work(problem, centres);
  return {work,
          work,
          {centres * key.features.draw.kernel.flopsPerValue(key.features.rows())},
          machine.memory(problem, centres, key.testRows)};
}

double secondsFor(Work work, int threads) {
  const MachineRates& rates = machineRates();
  return (work.flops / rates.flops + work.scatters / rates.scatters) /
         std::min(threads, platform::availableCores());
}

/// How a margin machine's time and support vectors grow with the rows, from fits of doubling size.
class TrialFits {
 public:
  TrialFits(FitKey key, const Execution& execution) {
    constexpr double kLongEnough = 0.3;
    const Index wanted = key.features.trainRows;
    const double steepest = key.features.method->learner->machine->supportPower;
    key.testRows = 0;
    for (Index rows = std::min<Index>(wanted, 250); rows <= wanted && seconds_ < kLongEnough;
         rows *= 2) {
      key.features.trainRows = rows;
      const Fit fit = fitFromScratch(key, execution.quiet());
      const auto support = static_cast<double>(std::max<std::size_t>(fit.supportRows->size(), 1));
      if (rows_ > 0) {
        supportPower_ = std::clamp(std::log2(support / support_), 0.4, 1.0);
        // Every row meets every support vector.
        timePower_ = std::clamp(std::log2(fit.seconds.train() / seconds_), 1.1 + supportPower_,
                                1.2 + steepest * supportPower_);
      }
      rows_ = static_cast<double>(rows);
      support_ = support;
      seconds_ = fit.seconds.train();
    }
  }

  double secondsAt(Index rows) const {
    return seconds_ * std::pow(static_cast<double>(rows) / rows_, timePower_);
  }
  double supportAt(Index rows) const {
    return support_ * std::pow(static_cast<double>(rows) / rows_, supportPower_);
  }

 private:
  double rows_ = 0;
  double support_ = 0;
  double seconds_ = 0;
  double supportPower_ = 1;
  double timePower_ = 2;
};

}  // namespace

Workload workloadOf(const FitKey& key) {
  constexpr double kTypicalSupportShare = 0.4;
  if (!key.fitting.isRidge()) return lossWorkload(key);
  const FeatureKey& features = key.features;
  const Method& method = *features.method;
  if (!method.drawsFeatures())
    return machineWorkload(key, (method.hasSupportVectors() ? kTypicalSupportShare : 1) *
                                    static_cast<double>(features.trainRows));

  const Forecast forecast = method.family->forecast(features.draw, features.rows());
  const RidgePlan plan =
      planRidge(forecast.design, {static_cast<double>(features.data->outcome().outputs()),
                                  key.penalty, key.solver, features.threads});
  const double side = std::min(forecast.design.rows, forecast.design.columns);
  // With few draws, most of the time goes to fetching the rows' values from memory.
  const Work reading{.scatters = forecast.design.rows * features.rows().valuesPerRow()};
  return {forecast.drawing + reading + plan.work,
          plan.steps > 0 ? plan.work : Work{side * side * Cholesky::flopsPerEntry(side)},
          forecast.scoringRow, forecast.bytes + plan.bytes, plan.steps > 0};
}

Work scoringWork(const FitKey& key, const Fit& fit) {
  const auto centres = static_cast<double>(fit.model.map->columns());
  const double perCentre = key.features.draw.kernel.flopsPerValue(key.features.rows()) +
                           2 * static_cast<double>(fit.model.weights.cols());
  return key.features.method->drawsFeatures() ? workloadOf(key).scoringRow
                                              : Work{std::max(centres, 1.0) * perCentre};
}

Cost costOf(const Workload& workload, int threads, Index testRows) {
  return {secondsFor(workload.training, threads), secondsFor(workload.refitting, threads),
          secondsFor(static_cast<double>(testRows) * workload.scoringRow, threads), workload.bytes};
}

bool surelyWithin(double seconds, const Workload& workload, Index testRows) {
  constexpr double kSlowestFlops = 5e9;
  return (workload.training + static_cast<double>(testRows) * workload.scoringRow).nominal() <
         seconds * kSlowestFlops;
}

double trainingMemory(const FitKey& key, std::optional<Index> supportVectors) {
  if (!key.features.method->hasSupportVectors()) return workloadOf(key).bytes;
  return machineWorkload(key, static_cast<double>(supportVectors.value_or(1))).bytes;
}

Cost predictCost(const FitKey& key, const Execution& execution) {
  const Method& method = *key.features.method;
  if (!method.hasSupportVectors())
    return costOf(workloadOf(key), key.features.threads, key.testRows);
  const TrialFits trials(key,
                         execution.during("Predicting the time of " + std::string(method.name)));
  Cost cost = costOf(machineWorkload(key, trials.supportAt(key.features.trainRows)),
                     key.features.threads, key.testRows);
  cost.trainSeconds = cost.refitSeconds = trials.secondsAt(key.features.trainRows);
  return cost;
}

std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution) {
  if (surelyWithin(seconds, workloadOf(key), key.testRows)) return std::nullopt;
  const Cost cost = predictCost(key, execution);
  return cost.seconds() > seconds ? std::optional(cost) : std::nullopt;
}

std::optional<std::string> memoryProblem(const FeatureKey& key,
                                         const std::function<double(const FeatureKey&)>& bytesOf) {
  const Method& method = *key.method;
  const bool drawn = method.drawsFeatures();
  FeatureKey smaller = key;
  Index& size = drawn ? smaller.draw.draws : smaller.trainRows;
  const auto shortage =
      memoryShortage(std::string(method.name) +
                         (drawn ? " with D = " + formatCount(size) : " on " + counted(size, "row")),
                     bytesOf(key));
  if (!shortage) return std::nullopt;

  const double room = 0.9 * platform::availableMemory();
  while (size > 1 && bytesOf(smaller) > room)
    size = nearestWhole(rounded(0.85 * static_cast<double>(size) - 0.5, 2));
  if (bytesOf(smaller) > room) return *shortage + " Use fewer rows.";
  if (drawn) return *shortage + " D = " + formatCount(size) + " would fit.";
  return *shortage + " " + counted(size, "row") + " would fit" +
         (method.isRowLimited(key.draw.kernel) ? ": lower the row limit of exact." : ".");
}

std::optional<std::string> memoryProblem(const FitKey& key) {
  return memoryProblem(key.features, [resized = key](const FeatureKey& features) mutable {
    resized.features = features;
    return trainingMemory(resized);
  });
}

Index rowsWithin(double seconds, const FitKey& key, const Execution& execution) {
  constexpr Index kFewestRows = 100;
  const TrialFits trials(key, execution);
  const double memory = platform::availableMemory() / 2;
  FitKey smaller = key;
  Index& rows = smaller.features.trainRows;
  while (rows > kFewestRows && (trials.secondsAt(rows) > seconds ||
                                machineWorkload(smaller, trials.supportAt(rows)).bytes > memory)) {
    rows = std::max(kFewestRows, rows * 9 / 1000 * 100);
  }
  return rows;
}

}  // namespace bochner
