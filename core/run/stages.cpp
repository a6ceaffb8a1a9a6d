#include "core/run/stages.h"

#include "core/data/generators.h"
#include "core/kernels/length_scale.h"

namespace bochner::stages {

PreparedData prepareData(const DataKey& key, const Execution& execution) {
  const Execution preparing = execution.during("Preparing the data");
  const DataSource& source = key.source;
  if (source.generator == nullptr) {
    return prepare(*source.dataset, source.testDataset.get(), key.settings, preparing);
  }
  const Dataset generated =
      generate(*source.generator, key.generated.points, key.generated.noise.value(), preparing);
  return prepare(generated, source.testDataset.get(), key.settings, preparing);
}

double findLengthScale(const KernelKey& key, const Execution& execution) {
  return automaticLengthScale(*key.kernel.shape, key.data->train.inputs, execution);
}

KernelSample sampleKernel(const KernelKey& key, const Execution& /*execution*/) {
  return {key.kernel, key.data->train.inputs};
}

StageSeconds timeAlone(const FitKey& key, const Execution& execution) {
  constexpr double kRestSeconds = 0.04;
  constexpr double kLongEnoughToTrust = 0.1;
  const Execution quiet = execution.during("Timing").quiet();
  quiet.pause(kRestSeconds);
  std::vector<StageSeconds> times{fitFromScratch(key, quiet).seconds};
  if (times[0].total() > kLongEnoughToTrust) return times[0];
  while (times.size() < 3) times.push_back(fitFromScratch(key, quiet).seconds);
  std::sort(times.begin(), times.end(),
            [](const StageSeconds& a, const StageSeconds& b) { return a.total() < b.total(); });
  return times[1];
}

}  // namespace bochner::stages
