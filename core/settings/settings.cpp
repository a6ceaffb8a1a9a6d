#include "core/settings/settings.h"

#include "core/base/execution.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"

namespace bochner {

Settings::Settings() : kernel(kGaussian), methods{&methodOf(kFourier), &exactMethod()} {}

bool Settings::uses(const Method& method) const {
  return std::find(methods.begin(), methods.end(), &method) != methods.end();
}

bool Settings::reads(const Field& field) const {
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

void Settings::setUses(const Method& method, bool used) {
  std::erase(methods, &method);
  if (used) methods.push_back(&method);
  std::sort(methods.begin(), methods.end(),
            [](const Method* a, const Method* b) { return a->position < b->position; });
}

void Settings::adaptTo(const DataSource& source) {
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
