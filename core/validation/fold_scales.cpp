#include "core/validation/fold_scales.h"

#include <numeric>

#include "core/kernels/length_scale.h"
#include "core/processes/input_scales.h"

namespace bochner {
namespace {

/// The factors that were learned without each set of held-out rows, for one kernel. The stages drop
/// them when the data changes.
struct LearnedInFolds : StageCache<Kernel, std::map<std::vector<Index>, std::vector<double>>> {};
struct UnscaledRows : StageCache<DataSettings, const PreparedData> {};

}  // namespace

FoldScales matchedTo(const std::vector<double>& whole, FoldScales folds, const Kernel& kernel,
                     const PreparedData& data, const Execution& execution) {
  constexpr Index kRowsToMeasure = 1000;
  std::vector<Index> sample(std::min(data.train.rows(), kRowsToMeasure));
  std::iota(sample.begin(), sample.end(), 0);
  const auto lengthWith = [&](const std::vector<double>& factors) {
    return automaticLengthScale(
        kernel, picked(data.train.inputs, sample, data.schema->encoder.byInput(factors)),
        execution);
  };
  const double wanted = lengthWith(whole);
  for (std::vector<double>& factors : folds) {
    const double ratio = wanted / lengthWith(factors);
    for (double& factor : factors) factor *= ratio;
  }
  return folds;
}

Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution) {
  if (!setup.learnedItsScales) return {setup.data, std::move(plan)};
  Settings equal = setup.settings;
  equal.data.inputScales = {};
  const auto prepare = [&](const DataSettings&, const Execution& now) {
    return prepareTrainingRows(setup.source, equal, now);
  };
  const auto data = stages.cache<UnscaledRows>().get(equal.data, prepare, execution);

  const Kernel& kernel = setup.settings.kernel;
  auto& learned = stages.cache<LearnedInFolds>().findOrStart(kernel);
  const Validator unscaled(data, plan);
  FoldScales scales;
  for (int fold = 0; fold < plan.folds(); ++fold) {
    std::vector<double>& factors = learned[plan.heldOut[fold]];
    if (factors.empty())
      factors = learnInputScales(kernel, unscaled.rowsOfFold(fold, plan.rows), execution).factors;
    scales.push_back(factors);
  }
  return {data, std::move(plan),
          matchedTo(setup.settings.data.inputScales.factors, scales, kernel, *data, execution)};
}

}  // namespace bochner
