#include "core/training/stages.h"

#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/kernels/length_scale.h"
#include "core/settings/validation.h"
#include "core/training/loss_fit.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

struct KernelKey {
  std::shared_ptr<const PreparedData> data;
  Kernel kernel;

  bool operator==(const KernelKey&) const = default;
};

struct DataCache : StageCache<DataKey, const PreparedData> {};
struct LengthScaleCache : StageCache<KernelKey, const double> {};
struct KernelSampleCache : StageCache<KernelKey, const KernelSample> {};
struct FeatureCache : StageCache<FeatureKey, FeatureStage> {};
struct DescentCache : StageCache<FitKey, DescentStage> {};
struct FitCache : StageCache<FitKey, const Fit> {};

double findLengthScale(const KernelKey& key, const Execution& execution) {
  return automaticLengthScale(key.kernel, key.data->train.inputs, execution);
}

KernelSample sampleKernel(const KernelKey& key, const Execution& execution) {
  return {key.kernel, key.data->train.inputs, execution};
}

/// One descent serves every number of steps.
FitKey atFirstStep(FitKey key) {
  key.fitting.steps = 0;
  return key;
}

/// A learned scaling has a factor for each column already, and is made for ℓ = 1. Work on every row
/// is judged against the labels, and so may learn nothing from them: it only standardises.
void suitToLearnedScaling(Settings& settings, RowUse rowUse) {
  settings.data.inputScales = settings.data.inputScales.equalButForZeros();
  settings.lengthScale = settings.lengthScale.value_or(1);
  if (rowUse != RowUse::EveryRow) return;
  settings.data.scaling = &kStandardScaling;
  settings.lengthScale.reset();
}

}  // namespace

Setup Stages::prepare(const Document& document, const Execution& execution, RowUse rowUse) {
  throwIfAny(rangeProblems(document.settings));
  Setup setup{document.source, document.settings, rowUse};
  Settings& settings = setup.settings;
  settings.threads = settings.threadCount();
  const Execution threaded = execution.withThreads(*settings.threads);

  settings.data = withSplitChosen(settings.data, document.source);
  if (settings.data.scaling == &kLearnedScaling) suitToLearnedScaling(settings, rowUse);
  DataKey key{document.source, {}, settings.dataForKernel(), rowUse};
  if (const Generator* generator = document.source.generator()) {
    settings.generated.noise = settings.generated.noise.value_or(generator->defaultNoise);
    key.generated = settings.generated;
  }
  if (rowUse == RowUse::PartlyLabelled) key.labelledFraction = settings.unlabelled.labelledFraction;

  settings.kernel = settings.kernel.withDirections(nullptr);
  if (settings.data.scaling == &kLearnedScaling) key.scalingKernel = settings.kernel;
  if (settings.data.inputScales.toBeLearned) {
    // Work on every row takes the scales of the training rows, and no other row's label.
    DataKey teacher = key;
    if (rowUse == RowUse::EveryRow) teacher.rowUse = usualRowUse(key.source);
    const auto learn = [](const ScaleKey& of, const Execution& now) {
      return learnedScales(of.first, of.second, now);
    };
    key.settings.inputScales = settings.data.inputScales =
        *learnedScales_.get({teacher, settings.kernel}, learn, threaded);
  } else {
    learnedScales_ = {};
  }

  // Every later stage holds on to its data, which must not outlive its use.
  const bool sameData = cache<DataCache>().find(key) != nullptr;
  std::erase_if(caches_, [&](const auto& entry) {
    const Method* method = entry.first.second;
    return !sameData || (method != nullptr && !settings.uses(*method));
  });
  setup.data = cache<DataCache>().get(key, prepareData, threaded);
  settings.kernel = settings.kernel.withDirections(setup.data->directions);
  settings.data.task = setup.data->outcome().task;
  settings.judging =
      rowUse == RowUse::Labelled ? settings.judging.suitedTo(*setup.data) : Judging();
  settings.judging.scoresAreLogOdds = settings.fitting.loss == Loss::Logistic &&
                                      std::ranges::all_of(settings.methods, &Method::takesLambda);
  if (!settings.lengthScale) {
    settings.kernel = forAutomaticLength(settings.kernel);
    settings.lengthScale =
        *cache<LengthScaleCache>().get({setup.data, settings.kernel}, findLengthScale, threaded);
  }
  return setup;
}

std::shared_ptr<const KernelSample> Stages::kernelSample(const Setup& setup,
                                                         const Execution& execution) {
  return cache<KernelSampleCache>().get({setup.data, setup.settings.scaledKernel()}, sampleKernel,
                                        execution);
}

std::shared_ptr<const Fit> Stages::fit(const FitKey& key, const Execution& execution) {
  const Method& method = *key.features.method;
  makeRoomFor(key);
  const auto train = [&](const FitKey& wanted, const Execution& now) {
    const Execution training = now.during("Training " + std::string(method.name));
    if (wanted.fitting.steps) return fitByDescent(descent(wanted, training), wanted, training);
    cache<DescentCache>(&method) = {};
    if (!method.drawsFeatures() || !wanted.isRidge()) return fitFromScratch(wanted, training);
    return fitOnFeatures(*cache<FeatureCache>(&method).get(wanted.features, drawFeatures, training),
                         wanted, training);
  };
  return cache<FitCache>(&method).get(key, train, execution, fitsKept(method));
}

DescentStage& Stages::descent(const FitKey& key, const Execution& execution) {
  return *cache<DescentCache>(key.features.method).get(atFirstStep(key), startDescent, execution);
}

bool Stages::hasFit(const FitKey& key) {
  return cache<FitCache>(key.features.method).find(key) != nullptr;
}

void Stages::keepFits(FitKey key, std::span<const double> penalties, std::vector<Fit> fits) {
  FitCache& kept = cache<FitCache>(key.features.method) = {};
  for (std::size_t p = 0; p < fits.size(); ++p) {
    key.penalty = penalties[p];
    kept.put(key, std::make_shared<Fit>(std::move(fits[p])));
  }
}

bool Stages::holdsFeatures() const {
  return std::any_of(caches_.begin(), caches_.end(),
                     [](const auto& entry) { return entry.first.first == typeid(FeatureCache); });
}

std::optional<Cost> Stages::costIfOver(double seconds, const FitKey& key,
                                       const Execution& execution) {
  if (hasFit(key)) return std::nullopt;
  makeRoomFor(key);
  const std::optional<Cost> cost = bochner::costIfOver(seconds, key, execution);
  const auto features = cache<FeatureCache>(key.features.method).find(key.features);
  const bool quickToRefit = cost && features && key.isRidge() &&
                            features->ridge.holdsGramFor(key.penalty, key.solver) &&
                            cost->refitSeconds + cost->predictSeconds < seconds;
  return quickToRefit ? std::nullopt : cost;
}

void Stages::makeRoom(const std::function<std::optional<std::string>()>& memoryProblem) {
  if (!memoryProblem()) return;
  std::erase_if(caches_, [](const auto& entry) {
    return entry.first.first == typeid(FeatureCache) || entry.first.first == typeid(DescentCache);
  });
  if (const auto problem = memoryProblem()) throw SettingsError(*problem);
}

void Stages::makeRoomFor(const FitKey& key) {
  if (hasFit(key) || (key.isRidge() && cache<FeatureCache>(key.features.method).find(key.features)))
    return;
  if (key.fitting.steps && cache<DescentCache>(key.features.method).find(atFirstStep(key))) return;
  makeRoom([&] { return memoryProblem(key); });
}

}  // namespace bochner
