#include "core/training/stages.h"

#include "core/data/generators.h"
#include "core/data/partly_labelled.h"
#include "core/data/sketch.h"
#include "core/kernels/length_scale.h"
#include "core/learn/uncertainty.h"
#include "core/settings/method.h"

namespace bochner::stages {

std::shared_ptr<const Dataset> datasetOf(const DataSource& source,
                                         const GeneratorSettings& generated,
                                         const Execution& execution) {
  if (source.sketch) return std::make_shared<Dataset>(source.sketch->toDataset());
  if (source.generator == nullptr) return source.dataset;
  const double noise = generated.noise.value_or(source.generator->defaultNoise);
  return std::make_shared<Dataset>(generate(*source.generator, generated.points, noise, execution));
}

PreparedData prepareData(const DataKey& key, const Execution& execution) {
  const Execution preparing = execution.during("Preparing the data");
  const DataSource& source = key.source;
  DataSettings settings = key.settings;
  if (source.sketch) settings.task = source.sketch->task();
  const std::shared_ptr<const Dataset> data = datasetOf(source, key.generated, preparing);
  const Dataset& everyRow = source.everyRow ? *source.everyRow : *data;
  if (key.everyRow) return prepareEveryRow(*data, everyRow, settings, preparing);
  if (key.labelledFraction)
    return preparePartlyLabelled(*data, everyRow, source.testDataset.get(), settings,
                                 *key.labelledFraction, preparing);
  return prepare(*data, source.testDataset.get(), settings, preparing);
}

Vector findDeviations(const DeviationKey& key, const Execution& execution) {
  const FeatureKey& features = key.fit.features;
  const Matrix points = key.scene->lattice(key.window, key.scene->oneInput ? 100 : 40).points();
  const Vector targets = centredTargets(features.data->train.targets.head(features.trainRows),
                                        features.data->outcome())
                             .values;
  const Family* family = features.method->family;
  if (family == nullptr)
    return exactDeviations(features.draw.kernel, features.rows(), targets, key.fit.penalty, points,
                           execution);
  return featureDeviations(family->draw(features.draw, features.rows(), execution), features.rows(),
                           targets, key.fit.penalty, points, execution);
}

double findLengthScale(const KernelKey& key, const Execution& execution) {
  return automaticLengthScale(*key.kernel.shape, key.data->train.inputs, execution);
}

KernelSample sampleKernel(const KernelKey& key, const Execution& /*execution*/) {
  return {key.kernel, key.data->train.inputs};
}

StageSeconds steadySeconds(const FitKey& key, StageSeconds first, const Execution& execution) {
  constexpr double kLongEnoughToTrust = 0.1;
  if (first.total() > kLongEnoughToTrust) return first;
  std::vector<StageSeconds> times{first};
  while (times.size() < 3) times.push_back(fitFromScratch(key, execution.quiet()).seconds);
  std::sort(times.begin(), times.end(),
            [](const StageSeconds& a, const StageSeconds& b) { return a.total() < b.total(); });
  return times[1];
}

StageSeconds timeAlone(const FitKey& key, const Execution& execution) {
  constexpr double kRestSeconds = 0.04;
  const Execution quiet = execution.during("Timing").quiet();
  quiet.pause(kRestSeconds);
  return steadySeconds(key, fitFromScratch(key, quiet).seconds, quiet);
}

}  // namespace bochner::stages
