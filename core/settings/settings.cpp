#include "core/settings/settings.h"

#include "core/base/execution.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"
#include "core/solvers/exact_ridge.h"

namespace bochner {
namespace {

bool surelyHasClasses(const DataSource& source) {
  if (source.generator() != nullptr) return source.generator()->classes > 0;
  if (source.sketch()) return source.sketch()->task() == Task::Classification;
  return source.dataset() && source.dataset()->task == Task::Classification;
}

}  // namespace

Settings::Settings() : kernel(kGaussian), methods{&methodOf(kFourier), &exactMethod()} {}

bool Settings::uses(const Method& method) const {
  return std::find(methods.begin(), methods.end(), &method) != methods.end();
}

bool Settings::reads(const Field& field) const {
  if (!fitting.steps && (&field == &fields::kSteps || &field == &fields::kStepSize)) return false;
  return std::any_of(methods.begin(), methods.end(),
                     [&](const Method* method) { return method->reads(field); });
}

bool Settings::drawsFeatures() const {
  return std::any_of(methods.begin(), methods.end(), std::mem_fn(&Method::drawsFeatures));
}

DataSettings Settings::dataForKernel() const {
  DataSettings prepared = data;
  if (data.scaling == &kNoScaling && !kernel.shiftInvariant()) prepared.scaling = &kUncentred;
  return prepared;
}

void Settings::limitRowsForPosterior() {
  exactRows = exactRows.value_or(kMostRowsToHoldKernel);
}

void Settings::setUses(const Method& method, bool used) {
  std::erase(methods, &method);
  if (used) methods.push_back(&method);
  std::sort(methods.begin(), methods.end(),
            [](const Method* a, const Method* b) { return a->position < b->position; });
}

void Settings::suitMethodsToKernel() {
  const auto serves = [this](const Method& method) {
    return method.drawsFeatures() && method.canUse(kernel);
  };
  const auto isSpecial = [](const Method* method) { return !method->canUse(kLaplacian); };
  if (!drawsFeatures() ||
      std::ranges::any_of(methods, [&](const Method* method) { return serves(*method); }) ||
      (kernel.shiftInvariant() && std::ranges::none_of(methods, isSpecial)))
    return;
  const auto found = std::ranges::find_if(allMethods(), [&](const Method& method) {
    return serves(method) && !method.family->adaptive;
  });
  std::erase_if(methods, std::mem_fn(&Method::drawsFeatures));
  setUses(found != allMethods().end() ? *found : methodOf(kNystroem), true);
}

void Settings::chooseLoss(Loss loss) {
  const bool hinge = loss == Loss::Hinge;
  const Method& leaving = hinge ? exactMethod() : methodOf(kSvm);
  if (hinge == (std::exchange(fitting.loss, loss) == Loss::Hinge) || !uses(leaving)) return;
  setUses(leaving, false);
  setUses(hinge ? methodOf(kSvm) : exactMethod(), true);
  if (hinge) cost = costOfLambda();
}

double Settings::costOfLambda() const {
  return lambda > 0 ? std::clamp(1 / lambda, 1e-30, 1e30) : cost;
}

void Settings::adaptTo(const DataSource& source) {
  // Only the squared loss serves a target of numbers.
  if (!surelyHasClasses(source)) chooseLoss(Loss::Squared);
  generated.noise.reset();
  lengthScale.reset();
  judging = {};
  data.targetScale = TargetScale::None;
  if (source.everyRow()) unlabelled.labelledFraction = 1;
}

void Settings::resetFor(const DataSource& source) {
  const Settings defaults = Document::opening().settings;
  data = defaults.data;
  if (!kernel.isPlain()) kernel = *kernel.terms()[0].shape;
  lambda = defaults.lambda;
  cost = defaults.cost;
  epsilon = defaults.epsilon;
  solver = defaults.solver;
  exactRows = defaults.exactRows;
  if (!source.sketch()) return;
  // The fit should follow a few points that are put there on purpose.
  data.testFraction = 0;
  lambda = source.sketch()->task() == Task::Regression ? 0.02 : 0.1;
}

Document Document::opening() {
  Document document{{findGenerator("moons")}, {}};
  document.settings.kernel = kLaplacian;
  document.settings.setUses(methodOf(kBinning), true);
  document.settings.draws = 64;
  document.settings.lambda = 1;
  document.settings.unlabelled.labelledFraction = 0.02;
  return document;
}

int Settings::threadCount() const {
  return threads.value_or(Execution().threads());
}

}  // namespace bochner
