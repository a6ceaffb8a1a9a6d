#include "core/validation/fold_scalings.h"

#include "core/kernels/length_scale.h"
#include "core/scaling/scaling_learner.h"

namespace bochner {
namespace {

struct UnscaledRows : StageCache<DataSettings, const PreparedData> {};

/// A fold's input scales are multiplied by one number, so that the kernel's automatic ℓ is the same
/// with them as with the whole model's. One ℓ then means the same in every fold.
LearnedScaling inputScalesOfFold(const PreparedData& fold, const PreparedData& data,
                                 const Settings& settings, const Execution& execution) {
  constexpr Index kRowsToMeasure = 1000;
  const auto lengthWith = [&](const RowVector& factors) {
    return automaticLengthScale(
        settings.kernel,
        LearnedScaling::ofFactors(factors).applyTo(data.train.sample(kRowsToMeasure)), execution);
  };
  const Encoder& encoder = data.schema->encoder;
  const RowVector own = encoder.byInput(learnInputScales(settings.kernel, fold, execution));
  return LearnedScaling::ofFactors(
      own * (lengthWith(encoder.byInput(settings.data.inputScales.factors)) / lengthWith(own)));
}

}  // namespace

Settings beforeLearning(Settings settings) {
  if (settings.data.learnsFromLabels())
    settings.data.inputScales = settings.data.inputScales.equalButForZeros();
  if (settings.data.scaling == &kLearnedScaling) settings.data.scaling = &kStandardScaling;
  return settings;
}

Validator validatorThatLearns(const std::shared_ptr<const PreparedData>& data, FoldPlan plan,
                              Index modelRows, const Settings& settings,
                              const Execution& execution) {
  Validator unlearned(data, plan);
  if (!settings.data.learnsFromLabels()) return unlearned;
  FoldScalings scalings(plan.folds());
  execution.quiet().forEach(plan.folds(), [&](Index fold, int) {
    const Execution alone = execution.quiet().withThreads(1);
    const PreparedData rows = unlearned.rowsOfFold(static_cast<int>(fold), modelRows);
    scalings[fold] =
        settings.data.scaling == &kLearnedScaling
            ? learnScaling(settings.kernel, rows, alone)
            : std::make_shared<LearnedScaling>(inputScalesOfFold(rows, *data, settings, alone));
  });
  return {data, std::move(plan), std::move(scalings)};
}

Validator validatorOf(const Setup& setup, FoldPlan plan, Stages& stages,
                      const Execution& execution) {
  if (!setup.settings.data.learnsFromLabels()) return {setup.data, std::move(plan)};
  const Settings unlearned = beforeLearning(setup.settings);
  const auto prepare = [&](const DataSettings&, const Execution& now) {
    return prepareTrainingRows(setup.source, unlearned, now);
  };
  const auto data = stages.cache<UnscaledRows>().get(unlearned.data, prepare, execution);
  return validatorThatLearns(data, std::move(plan), data->train.rows(), setup.settings, execution);
}

}  // namespace bochner
