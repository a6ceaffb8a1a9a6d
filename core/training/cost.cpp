#include "core/training/cost.h"

#include <cmath>

#include "core/base/thread_pool.h"
#include "core/features/kernel_map.h"
#include "core/linalg/machine_rates.h"
#include "core/analyses/discovery.h"
#include "core/training/machines.h"

namespace bochner {
namespace {

struct Foresight {
  Work training;
  Work refitting;
  Work scoringRow;
  double bytes = 0;
  bool iterates = false;
};

Foresight foreseeMachine(const FitKey& key, double centres) {
  const KernelMachine& machine = *key.features.method->machine;
  const Work work = machine.work(key, centres);
  return {work,
          work,
          {centres * KernelMap::flopsPerEntry(key.features.data->inputs())},
          machine.memory(key, centres)};
}

Foresight foresee(const FitKey& key) {
  const FeatureKey& features = key.features;
  const Method& method = *features.method;
  if (key.aim.kind != Aim::Kind::Supervised) {
    const Work work = discoveryWork(key);
    return {work, work, {}, discoveryMemory(key)};
  }
  if (method.machine != nullptr)
    return foreseeMachine(key, (method.margin ? 0.4 : 1) * static_cast<double>(features.trainRows));
  const Forecast forecast = method.family->forecast(features.draw, features.rows());
  const RidgePlan plan =
      planRidge(forecast.design, {static_cast<double>(features.data->outcome().outputs()),
                                  key.penalty, key.solver, features.threads});
  const double side = std::min(forecast.design.rows, forecast.design.columns);
  return {forecast.drawing + plan.work,
          plan.steps > 0 ? plan.work : Work{0.4 * side * side * (side + 200)}, forecast.scoringRow,
          forecast.bytes + plan.bytes, plan.steps > 0};
}

double secondsFor(Work work, int threads) {
  const MachineRates& rates = machineRates();
  return (work.flops / rates.flops + work.scatters / rates.scatters) /
         std::min(threads, availableCores());
}

/// How a margin machine's time and support vectors grow with the rows, from fits of doubling size.
class Pilot {
 public:
  Pilot(FitKey key, const Execution& execution) {
    constexpr double kLongEnough = 0.3;
    const Index wanted = key.features.trainRows;
    const bool cubic = key.features.method->machine == &kCvm;
    key.testRows = 0;
    for (Index rows = std::min<Index>(wanted, 250); rows <= wanted && seconds_ < kLongEnough;
         rows *= 2) {
      key.features.trainRows = rows;
      const Fit fit = fitFromScratch(key, execution.quiet());
      const auto support = static_cast<double>(std::max<std::size_t>(fit.supportRows->size(), 1));
      if (rows_ > 0) {
        supportPower_ = std::clamp(std::log2(support / support_), 0.4, 1.0);
        // Every row meets every support vector; a core set is also factorised.
        timePower_ = std::clamp(std::log2(fit.seconds.train() / seconds_), 1.1 + supportPower_,
                                1.2 + (cubic ? 1.5 : 1) * supportPower_);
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

Work trainingWork(const FitKey& key) {
  return foresee(key).training;
}

bool iterates(const FitKey& key) {
  return foresee(key).iterates;
}

double trainingMemory(const FitKey& key, std::optional<Index> supportVectors) {
  if (!key.features.method->margin) return foresee(key).bytes;
  return foreseeMachine(key, static_cast<double>(supportVectors.value_or(1))).bytes;
}

Cost predictCost(const FitKey& key, const Execution& execution) {
  const int threads = key.features.threads;
  const auto testRows = static_cast<double>(key.testRows);
  if (!key.features.method->margin) {
    const Foresight seen = foresee(key);
    return {secondsFor(seen.training, threads), secondsFor(seen.refitting, threads),
            secondsFor(testRows * seen.scoringRow, threads), seen.bytes};
  }
  const Pilot pilot(
      key, execution.during("Predicting the time of " + std::string(key.features.method->name)));
  const Foresight seen = foreseeMachine(key, pilot.supportAt(key.features.trainRows));
  const double seconds = pilot.secondsAt(key.features.trainRows);
  return {seconds, seconds, secondsFor(testRows * seen.scoringRow, threads), seen.bytes};
}

std::optional<Cost> costIfOver(double seconds, const FitKey& key, const Execution& execution) {
  constexpr double kSlowestFlops = 5e9;
  const Foresight seen = foresee(key);
  if ((seen.training + static_cast<double>(key.testRows) * seen.scoringRow).nominal() <
      seconds * kSlowestFlops)
    return std::nullopt;
  const Cost cost = predictCost(key, execution);
  return cost.seconds() > seconds ? std::optional(cost) : std::nullopt;
}

Index rowsWithin(double seconds, const FitKey& key, const Execution& execution) {
  constexpr Index kFewestRows = 100;
  const Pilot pilot(key, execution);
  const double memory = availableMemory() / 2;
  FitKey smaller = key;
  Index& rows = smaller.features.trainRows;
  while (rows > kFewestRows && (pilot.secondsAt(rows) > seconds ||
                                foreseeMachine(smaller, pilot.supportAt(rows)).bytes > memory)) {
    rows = std::max(kFewestRows, rows * 9 / 1000 * 100);
  }
  return rows;
}

}  // namespace bochner
