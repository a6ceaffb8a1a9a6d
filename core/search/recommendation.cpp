#include "core/search/recommendation.h"

#include <cmath>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/measures/kernel_error.h"
#include "core/settings/validation.h"
#include "core/validation/fold_scalings.h"
#include "core/validation/held_out_loss.h"

namespace bochner {
namespace {

constexpr int kSeedsPerTrial = 3;

double overSeeds(FitKey key, Index draws, const std::function<double(const FitKey&)>& measure) {
  key.features.draw.draws = draws;
  double sum = 0;
  for (int seed = 0; seed < kSeedsPerTrial; ++seed, ++key.features.draw.seed) sum += measure(key);
  return sum / kSeedsPerTrial;
}

bool worthTrying(FitKey key, Index draws, Closeness::Of measure) {
  constexpr Index kMostDraws = 1 << 17;
  // Small data is fitted for several folds, and its user expects an answer in seconds.
  const double mostWork = key.features.trainRows <= 5000 ? 7e10 : 1e12;
  key.features.draw.draws = draws;
  const bool trains =
      measure == Closeness::Of::ValidationError || key.features.method->family->adaptive;
  const Forecast forecast = key.features.method->family->forecast(
      key.features.draw, key.features.data->train.sample(KernelSample::kRows));
  return draws <= kMostDraws && forecast.drawing.nominal() < mostWork &&
         !memoryShortage({}, forecast.bytes) &&
         (!trains || (workloadOf(key).training.nominal() < mostWork && !memoryProblem(key)));
}

/// The sum of D over the trials still to come, from `next` on, to which their time is proportional.
double drawsLeft(const Recommendation& found, Index next, Index tooFew, double enough) {
  const auto draws = static_cast<double>(next);
  if (found.reached)
    return draws * std::log2(20 * static_cast<double>(found.draws - tooFew) / draws);
  // The error falls as about 1/√D. Doubling up to there takes twice that D, and halving the gap
  // three times more.
  const double excess = found.value > enough ? std::min(found.value / enough, 30.0) : 1;
  return 5 * draws * excess * excess;
}

/// The fit that random features approach as D grows.
FitKey exactKeyOf(Setup setup) {
  if (setup.settings.fitting.loss != Loss::Hinge) return setup.keyOf(exactMethod());
  setup.settings.cost = setup.settings.costOfLambda();
  return setup.keyOf(methodOf(kSvm));
}

}  // namespace

std::string Recommendation::describe(Closeness closeness) const {
  const auto error = [&](double e) {
    return task == Task::Classification ? formatPercent(e) : formatNumber(e);
  };
  const std::string found =
      closeness.measure == Closeness::Of::KernelError
          ? "kernel error " + formatNumber(value, 2)
          : "validation error " + error(value) + " against exact's " + error(exactValue) +
                (exactRows > 0 ? " (on " + counted(exactRows, "row") + ")" : "");
  const std::string name = std::string(method->name) +
                           (reached ? " needs D = " : " is not that close even at D = ") +
                           formatCount(draws);
  return name + ": " + found + ". Predicted: " + formatSeconds(cost.trainSeconds, 2) + ", " +
         formatBytes(cost.bytes) + ".";
}

Recommendation recommendDraws(const DataSource& source, const Settings& settings,
                              Closeness closeness, const Execution& execution) {
  const auto usable =
      std::find_if(settings.methods.begin(), settings.methods.end(), [&](const Method* method) {
        return method->drawsFeatures() && !kernelProblem(*method, settings.kernel);
      });
  if (usable == settings.methods.end())
    throw SettingsError("To recommend D, choose a feature map that can use this kernel.");
  const Execution threaded = execution.withThreads(settings.threadCount());
  Stages stages;
  const Setup setup = stages.prepare({source, settings}, threaded);
  FitKey key = setup.keyOf(**usable);
  Recommendation found{.method = *usable, .task = setup.data->outcome().task};

  const KernelSample sample(key.features.draw.kernel, key.features.rows(), execution);
  std::function<double(const FitKey&)> measure = [&](const FitKey& at) {
    const Family& family = *found.method->family;
    return sample.error(
        *family
             .draw(at.features.draw, family.adaptive ? at.features.rows() : sample.rows(),
                   threaded.quiet())
             .map,
        threaded.quiet());
  };
  double enough = closeness.distance;
  if (closeness.measure == Closeness::Of::ValidationError) {
    const auto validator = std::make_shared<Validator>(validatorOf(
        setup, planFolds(*setup.data).firstFolds(kEnoughHeldOutRows), stages, threaded));
    measure = [&, validator](const FitKey& at) {
      return HeldOutLoss(validator->scores(at, threaded.quiet()), validator->targets(),
                         setup.data->outcome())
          .error();
    };
    const FitKey exact = exactKeyOf(setup);
    threaded.during("Validating the exact method");
    found.exactValue = measure(exact);
    if (exact.features.trainRows < setup.data->train.rows())
      found.exactRows = exact.features.trainRows;
    enough = found.exactValue +
             closeness.distance * (found.task == Task::Regression ? found.exactValue : 1);
  }

  // Doubles D until it is enough, and then halves the gap.
  Index tooFew = 0;
  double tried = 0;
  for (Index draws = 1;
       !found.reached || 10 * (found.draws - tooFew) > std::max<Index>(found.draws, 10);
       draws = found.reached ? (tooFew + found.draws) / 2 : 2 * draws) {
    if (!found.reached && draws > 1 && !worthTrying(key, draws, closeness.measure)) break;
    const double share = tried / (tried + drawsLeft(found, draws, tooFew, enough));
    tried += static_cast<double>(draws);
    threaded.asPart([share](double) { return share; })
        .during("Trying D = " + formatCount(draws) +
                (draws > 1 ? "; so far " + formatNumber(found.value) + ", for a goal of " +
                                 formatNumber(enough)
                           : ""));
    const double value = overSeeds(key, draws, measure);
    if (value > enough) tooFew = draws;
    if (value > enough && found.reached) continue;
    found.draws = draws;
    found.value = value;
    found.reached = value <= enough;
  }
  key.features.draw.draws = found.draws;
  found.cost = predictCost(key, threaded);
  return found;
}

}  // namespace bochner
