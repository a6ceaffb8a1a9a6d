#include "core/validation/fold_scales.h"

#include <numeric>

#include "core/kernels/length_scale.h"

namespace bochner {
namespace {

/// The factors that were learned without each set of held-out rows, for one kernel. The stages drop
/// them when the data changes.
struct LearnedInFolds : StageCache<Kernel, std::map<std::vector<Index>, LearnedScales>> {};
struct UnscaledRows : StageCache<DataSettings, const PreparedData> {};

}  // namespace

std::vector<LearnedScales> learnInFolds(const std::shared_ptr<const PreparedData>& data,
                                        const FoldPlan& plan, Index modelRows,
                                        const ScaleLearner& learn) {
  const Validator unscaled(data, plan);
  std::vector<LearnedScales> scales(plan.folds());
  for (int fold = 0; fold < plan.folds(); ++fold)
    scales[fold] = learn(fold, unscaled.rowsOfFold(fold, modelRows));
  return scales;
}

Validator validatorWithScales(const std::shared_ptr<const PreparedData>& data, FoldPlan plan,
                              const std::vector<LearnedScales>& ofFolds,
                              const std::vector<double>& whole, const Kernel& kernel,
                              const Execution& execution) {
  constexpr Index kRowsToMeasure = 1000;
  std::vector<Index> sample(std::min(data->train.rows(), kRowsToMeasure));
  std::iota(sample.begin(), sample.end(), 0);
  const auto lengthWith = [&](const std::vector<double>& factors) {
    return automaticLengthScale(
        kernel, picked(data->train.inputs, sample, data->schema->encoder.byInput(factors)),
        execution);
  };
  const double wanted = lengthWith(whole);
  FoldScales scales;
  for (const LearnedScales& fold : ofFolds) {
    const double ratio = wanted / lengthWith(fold.factors);
    for (double& factor : scales.emplace_back(fold.factors)) factor *= ratio;
  }
  return {data, std::move(plan), std::move(scales)};
}

Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution) {
  if (!setup.settings.data.inputScales.wereLearned) return {setup.data, std::move(plan)};
  Settings equal = setup.settings;
  // The folds start from equal scales, but a column that the model leaves out stays out.
  equal.data.inputScales = {setup.settings.data.inputScales.factors};
  for (double& factor : equal.data.inputScales.factors) factor = factor > 0 ? 1 : 0;
  const auto prepare = [&](const DataSettings&, const Execution& now) {
    return prepareTrainingRows(setup.source, equal, now);
  };
  const auto data = stages.cache<UnscaledRows>().get(equal.data, prepare, execution);

  const Kernel& kernel = setup.settings.kernel;
  auto& learned = stages.cache<LearnedInFolds>().findOrStart(kernel);
  const auto scales = learnInFolds(data, plan, plan.rows, [&](int fold, const PreparedData& rows) {
    LearnedScales& kept = learned[plan.heldOut[fold]];
    if (kept.factors.empty()) kept = learnInputScales(kernel, rows, execution);
    return kept;
  });
  return validatorWithScales(data, std::move(plan), scales, setup.settings.data.inputScales.factors,
                             kernel, execution);
}

}  // namespace bochner
