#include "core/search/evidence_tuning.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/settings/kernel_text.h"
#include "core/training/own_units.h"
#include "core/training/stages.h"

namespace bochner {
namespace {

/// A finite number of features is a rougher kernel than the exact one, and often wants a shorter ℓ
/// and a larger λ. This tries those, and gives `tuning` the pair with the most evidence.
void suitToFeatures(EvidenceTuning& tuning, const Setup& setup, const EvidenceOptions& free,
                    const Execution& execution) {
  const bool lengthIsFree = std::ranges::none_of(
      free.held, [](const std::string& key) { return key.ends_with(KernelTerm::kLengthKey); });
  const Settings ofExact = tuning.settings;
  std::optional<Evidence> best;
  for (int step = 0; step < (lengthIsFree ? 6 : 1); ++step) {
    Settings tried = ofExact;
    tried.lengthScale = rounded(ofExact.lengthScale.value() * std::pow(2, -step / 2.0), 4);
    FitKey key = fitKey(setup.data, *tuning.method, tried);
    key.features.trainRows = tuning.rows;
    key.solver = Solver::Direct;
    key.testRows = 0;
    FeatureStage features = drawFeatures(key.features, execution);
    for (double last = -INFINITY; tried.lambda <= 1e4;
         tried.lambda = rounded(3 * tried.lambda, 3)) {
      key.penalty = tried.lambda;
      const std::optional<Evidence> found =
          features.ridge.solve(key.penalty, execution, key.solver).summary.evidence;
      if (found && (!best || found->logarithm() > best->logarithm())) {
        best = tuning.evidence = *found;
        tuning.settings = tried;
      }
      if (!free.lambda || (found && found->logarithm() < std::exchange(last, found->logarithm())))
        break;
    }
  }
}

std::string periodsInOwnUnits(Setup setup, const Settings& chosen) {
  setup.settings = chosen;
  const std::optional<InputUnit> unit = unitOf(setup);
  if (!unit || (unit->size == 1 && !unit->dates)) return "";
  std::vector<std::string> periods;
  for (const KernelTerm& term : termsInOwnUnits(setup)) {
    if (const std::optional<double> period = term.period())
      periods.push_back(unit->format(*period));
  }
  if (periods.empty()) return "";
  return (periods.size() == 1 ? "the period is " : "the periods are ") + join(periods, " and ");
}

}  // namespace

std::string EvidenceTuning::describe() const {
  return kernelText(settings.kernel) +
         (settings.kernel.hasOpenLength() ? ", ℓ = " + formatExact(settings.lengthScale.value())
                                          : "") +
         " and λ = " + formatExact(settings.lambda) + ", for " + std::string(method->name) +
         ", with a log evidence of " + formatFixed(evidence.logarithm(), 1) +
         (rows < allRows
              ? " on " + formatCount(rows) + " of the " + counted(allRows, "training row")
              : "") +
         (ownUnits.empty() ? "" : ". In the input's own units, " + ownUnits);
}

Settings withFittedKernel(Settings settings, const FittedKernel& fitted) {
  const bool lone = !fitted.kernel.isSum() && settings.kernel.hasOpenLength();
  settings.kernel = fitted.kernel.withDirections(nullptr);
  settings.lambda = fitted.lambda;
  settings.lengthScale = lone ? fitted.kernel.terms()[0].lengthScale : 1;
  if (lone) settings.kernel.setParameter(KernelTerm::kLengthKey, std::nullopt);
  return settings;
}

EvidenceTuning tuneByEvidence(const Document& document, const EvidenceOptions& free,
                              const Execution& execution) {
  const Method& method =
      document.settings.uses(exactMethod()) ? exactMethod() : *document.settings.methods.at(0);
  if (!method.takesLambda())
    throw SettingsError("The evidence is of ridge, but the first method is " +
                        std::string(method.id) + ".");
  if (!document.settings.fitting.isRidge())
    throw SettingsError("The evidence is of ridge, so it needs the squared loss, and no steps.");
  if (document.settings.data.scaling == &kLearnedScaling && document.settings.kernel.isSum())
    throw SettingsError(
        "A learned scaling has fitted the lengths of this sum already, and would be learned anew "
        "if they changed. Tune it by validation, or choose another scaling.");
  const Setup setup = Stages().prepare(document, execution);
  const FittedKernel start{setup.settings.scaledKernel().withOwnLengths(), setup.settings.lambda};
  const Execution climbing = setup.withItsThreads(execution).during("Climbing the evidence");
  const FittedKernel fitted = fitByEvidence(start, free, *setup.data, climbing);
  const Index rows = setup.data->train.rows();
  EvidenceTuning tuning{withFittedKernel(document.settings, fitted), &method, fitted.evidence,
                        std::min(rows, kMostEvidenceRows), rows};
  if (method.drawsFeatures()) suitToFeatures(tuning, setup, free, climbing.quiet());
  tuning.ownUnits = periodsInOwnUnits(setup, tuning.settings);
  return tuning;
}

}  // namespace bochner
