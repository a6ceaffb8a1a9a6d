#include "core/search/budget.h"

#include "core/kernels/kernel_table.h"
#include "core/validation/fold_plan.h"

namespace bochner {

// Past the data, a Gaussian trend goes on bending, and a Matérn one straightens.
Budget budgetOf(Effort effort) {
  if (effort == Effort::Quick)
    return {.scalings = {&kLogScaling},
            .kernels = {&kLaplacian},
            .trends = {&kGaussian},
            .heldOutRows = 1000,
            .mostRows = 60'000,
            .exactWork = 5e11,
            .rounds = {{0, 4e9, 8e9}, {2, 2.5e10, 2.5e10}}};
  if (effort == Effort::Normal)
    return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling},
            .kernels = {&kLaplacian},
            .trends = {&kGaussian, &kMatern32},
            .heldOutRows = kEnoughHeldOutRows,
            .mostRows = 300'000,
            .exactWork = 2e12,
            .rounds = {{0, 1e10, 3e10}, {3, 6e10, 1.5e11}, {1, 3e11, 6e11}}};
  return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling, &kNoScaling},
          .kernels = {&kLaplacian, &kMatern32, &kGaussian},
          .trends = {&kGaussian, &kMatern32},
          .heldOutRows = 10'000,
          .mostRows = 1'000'000,
          .exactWork = 1e13,
          .rounds = {{0, 3e10, 1.2e11}, {6, 2e11, 9e11}, {2, 2e12, 6e12}}};
}

Budget tuningBudget(const Settings& settings, double largestTrial) {
  constexpr Index kAll = std::numeric_limits<Index>::max();
  Budget budget = budgetOf(Effort::Normal);
  budget.scalings = {&kStandardScaling, &kLogScaling, &kNoScaling, &kMinMaxScaling};
  if (std::ranges::count(budget.scalings, settings.data.scaling) == 0)
    budget.scalings.push_back(settings.data.scaling);
  // Sweeps forecast only the latest stretch, and tuning must give a model the same score as they
  // do.
  budget.forecastsTwice = false;
  // A kernel machine pays for every fold in full, and so does whatever is learned in each fold.
  if (settings.methods.at(0)->drawsFeatures() && !settings.data.learnsFromLabels())
    budget.heldOutRows = kAll;
  budget.mostRows = kAll;
  // The first round has the work for a survey of ℓ.
  budget.rounds = {{0, 1e10, 4e11}, {2, 1e11, 6e11}, {1, 6e11, 3e12}, {1, 3e12, 1e13}};
  for (Round& round : budget.rounds) round.trialWork = std::min(round.trialWork, largestTrial);
  return budget;
}

}  // namespace bochner
