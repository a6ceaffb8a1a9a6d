#include "core/analyses/fits.h"

#include "core/analyses/near_perfect.h"
#include "core/measures/metrics.h"
#include "core/settings/validation.h"
#include "core/training/stage_cache.h"
#include "core/validation/probabilities.h"

namespace bochner {
namespace {

struct KernelErrorCache : StageCache<FeatureKey, const KernelError> {};
struct SecondsCache : StageCache<FitKey, const StageSeconds> {};

StageSeconds timeAlone(const FitKey& key, const Execution& execution) {
  constexpr double kSecondsForWindowToRest = 0.04;
  const Execution quiet = execution.during("Timing").quiet();
  quiet.pause(kSecondsForWindowToRest);
  return steadySeconds(key, fitFromScratch(key, quiet).seconds, quiet);
}

}  // namespace

const MethodFit* Fits::find(const Method& method) const {
  for (const MethodFit& result : trained) {
    if (result.method == &method) return &result;
  }
  return nullptr;
}

const Method* Fits::reference() const {
  for (const Method* method : acceptedMethods()) {
    if (!method->drawsFeatures()) return method;
  }
  return nullptr;
}

void Fits::add(const MethodFit& result) {
  const auto place = [this](const MethodFit& each) {
    return std::find(settings.methods.begin(), settings.methods.end(), each.method);
  };
  trained.insert(std::find_if(trained.begin(), trained.end(),
                              [&](const MethodFit& other) { return place(other) > place(result); }),
                 result);

  const MethodFit* exact = find(exactMethod());
  for (MethodFit& other : trained) {
    if (exact != nullptr && other.method != exact->method)
      other.differenceFromExact =
          predictionError(other.fit->test.values, exact->fit->test.values, data->outcome().task);
  }
}

Fits train(const Document& document, Stages& stages, const Execution& execution) {
  throwIfAny(validate(document.settings));
  Fits fits(stages.prepare(document, execution));
  if (!stages.holdsFeatures()) requireMemory(fits);
  const Execution threaded = fits.withItsThreads(execution);
  for (const Method* method : trainingOrder(fits, stages))
    addFit(fits, *method, {}, stages, threaded);
  measureKernelErrors(fits, stages, threaded);
  raiseDoubts(fits, stages, threaded);
  fits.stage = Fits::Stage::Done;
  return fits;
}

Fits train(const Document& document, const Execution& execution) {
  Stages stages;
  return train(document, stages, execution);
}

Fits trainEach(const Document& document, Stages& stages, const Execution& execution) {
  Fits fits(stages.prepare(document, execution));
  const Execution threaded = fits.withItsThreads(execution);
  for (const Method* method : trainingOrder(fits, stages))
    fits.attempt(*method, [&] { addFit(fits, *method, {}, stages, threaded); });
  measureKernelErrors(fits, stages, threaded);
  fits.stage = Fits::Stage::Done;
  return fits;
}

void requireMemory(const Setup& setup) {
  std::vector<std::string> problems;
  for (const Method* method : setup.settings.methods) {
    if (const auto problem = memoryProblem(setup.keyOf(*method))) problems.push_back(*problem);
  }
  throwIfAny(problems);
}

std::vector<const Method*> trainingOrder(const Fits& fits, Stages& stages) {
  constexpr Index kQuickRows = 1500;
  constexpr Index kQuickValues = 1'000'000'000;
  std::vector<const Method*> order = fits.acceptedMethods();
  std::stable_partition(order.begin(), order.end(), [&](const Method* method) {
    if (method != &exactMethod()) return false;
    const FitKey key = fits.keyOf(*method);
    const Index rows = key.features.trainRows;
    return (rows <= kQuickRows && wideProduct(rows * rows, fits.data->inputs()) <= kQuickValues) ||
           stages.hasFit(key);
  });
  return order;
}

void addFit(Fits& fits, const Method& method, TimeLimit limit, Stages& stages,
            const Execution& execution) {
  const FitKey key = fits.keyOf(method);
  std::optional<Cost> cost;
  if (limit && fits.calibrates()) cost = calibrationCostIfOver(*limit, key, stages, execution);
  if (limit && !cost) cost = stages.costIfOver(*limit, key, execution);
  if (cost) return fits.postpone(method, *cost);
  const std::shared_ptr<const Fit> fit = judgedFit(fits, method, stages, execution);
  fits.baselines = baselinesOf(fits, false, stages, execution);
  const auto timedAlone = stages.cache<SecondsCache>(&method).find(key);
  fits.add({&method, fit, timedAlone ? *timedAlone : fit->seconds});
}

std::shared_ptr<const Posterior> posteriorOf(const FitKey& key, const Execution& execution) {
  const FeatureKey& features = key.features;
  const Outcome& outcome = features.data->outcome();
  if (outcome.task != Task::Regression)
    throw SettingsError("uncertainty is for numbers, but the target " + inQuotes(outcome.name) +
                        " has classes. Ask for probabilities" + pointingAt("probabilities") + ".");
  if (outcome.logShift)
    throw SettingsError(
        "uncertainty is not found for a target on a log scale. The model has prediction intervals "
        "instead.");
  if (!key.fitting.isRidge())
    throw SettingsError("uncertainty needs a solved fit, and not steps of descent.");
  if (!features.method->takesLambda())
    throw SettingsError("uncertainty needs ridge, but the method is " +
                        std::string(features.method->id) + ".");
  const Vector targets =
      centredTargets(features.data->train.targets.head(features.trainRows), outcome).values;
  const Family* family = features.method->family;
  if (family == nullptr)
    return std::make_shared<Posterior>(Posterior{key.penalty, OwnedRows(features.rows()), targets});
  const DrawnFeatures drawn = family->draw(features.draw, features.rows(), execution);
  return std::make_shared<Posterior>(
      featurePosterior(drawn, features.rows(), targets, key.penalty, execution));
}

void measureKernelErrors(Fits& fits, Stages& stages, const Execution& execution) {
  for (MethodFit& result : fits.trained) {
    // Features that have learned no longer stand for the kernel.
    if (!result.method->drawsFeatures() || fits.keyOf(*result.method).fitting.trainsFeatures)
      continue;
    const auto measure = [&](const FeatureKey& key, const Execution& measuring) {
      const auto sample = stages.kernelSample(fits, measuring);
      return KernelError{sample->error(*result.fit->model.map, measuring.quiet()),
                         sample->expectedError(*key.method->family, key.draw.draws)};
    };
    result.kernelError = *stages.cache<KernelErrorCache>(result.method)
                              .get(fits.keyOf(*result.method).features, measure, execution);
  }
}

void raiseDoubts(Fits& fits, Stages& stages, const Execution& execution) {
  std::vector<Doubt> shared = doubtsAboutSetup(fits, stages, execution);
  if (std::ranges::count(shared, Doubt::Kind::GivesTargetAway, &Doubt::kind) == 0) {
    if (const auto doubt = nearPerfectDoubt(fits, stages, execution))
      shared.insert(shared.begin(), *doubt);
  }
  const MethodFit* exact = fits.find(exactMethod());
  for (MethodFit& result : fits.trained)
    result.doubts = doubtsAboutFit(fits, *result.method, *result.fit,
                                   exact != nullptr ? exact->fit.get() : nullptr, shared);
  fits.rareClass = rareClassNotice(fits);
  fits.doubtsRaised = true;
}

void timeAgain(Fits& fits, Stages& stages, const Execution& execution) {
  constexpr double kShortSeconds = 1;
  for (MethodFit& result : fits.trained) {
    if (result.fit->seconds.total() <= kShortSeconds)
      result.seconds = *stages.cache<SecondsCache>(result.method)
                            .get(fits.keyOf(*result.method), timeAlone, execution);
  }
}

}  // namespace bochner
