#include "core/search/budget.h"

#include "core/kernels/kernel_table.h"
#include "core/validation/fold_plan.h"

namespace bochner {

// Past the data, a Gaussian trend goes on bending, and a Matérn one straightens.
Budget budgetOf(Effort effort) {
  if (effort == Effort::Quick)
    return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling},
            .kernels = {&kMatern32, &kLaplacian},
            .trends = {&kGaussian},
            .heldOutRows = 1000,
            .mostRows = 60'000,
            .learningWork = 1.2e10,
            .refinedScales = 1,
            .rounds = {{0, 3e9, 4e9}, {2, 2.5e10, 6e10}}};
  if (effort == Effort::Normal)
    return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling},
            .kernels = {&kMatern32, &kLaplacian},
            .trends = {&kGaussian, &kMatern32},
            .heldOutRows = kEnoughHeldOutRows,
            .mostRows = 300'000,
            .learningWork = 8e10,
            .refinedScales = 2,
            .rounds = {{0, 1e10, 3e10}, {4, 4e10, 2e11}, {2, 2e11, 5e11}}};
  return {.scalings = {&kStandardScaling, &kLogScaling, &kRankScaling, &kNoScaling},
          .kernels = {&kMatern32, &kLaplacian, &kGaussian, &kMatern12},
          .trends = {&kGaussian, &kMatern32},
          .heldOutRows = 10'000,
          .mostRows = 1'000'000,
          .learningWork = 2.5e11,
          .refinedScales = 4,
          .rounds = {{0, 3e10, 1.2e11}, {8, 1.5e11, 9e11}, {3, 1e12, 3e12}}};
}

Budget tuningBudget(const Settings& settings, double largestTrial) {
  constexpr Index kAll = std::numeric_limits<Index>::max();
  Budget budget = budgetOf(Effort::Normal);
  budget.scalings = {&kStandardScaling, &kLogScaling, &kNoScaling, &kMinMaxScaling};
  if (settings.data.scaling == &kRankScaling) budget.scalings.push_back(&kRankScaling);
  // A kernel machine pays for every fold in full, and so does the learning of input scales.
  const InputScales& scales = settings.data.inputScales;
  if (settings.methods.at(0)->drawsFeatures() && !scales.toBeLearned && !scales.wereLearned)
    budget.heldOutRows = kAll;
  budget.mostRows = kAll;
  // The first round has the work for a survey of ℓ.
  budget.rounds = {{0, 1e10, 4e11}, {2, 1e11, 6e11}, {1, 6e11, 3e12}, {1, 3e12, 1e13}};
  for (Round& round : budget.rounds) round.trialWork = std::min(round.trialWork, largestTrial);
  return budget;
}

}  // namespace bochner
