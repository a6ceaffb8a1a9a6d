#include "core/search/evidence_tuning.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/settings/kernel_text.h"
#include "core/training/stages.h"

namespace bochner {

std::string EvidenceTuning::describe() const {
  return kernelText(settings.kernel) +
         (settings.kernel.hasOpenLength() ? ", ℓ = " + formatExact(settings.lengthScale.value())
                                          : "") +
         " and λ = " + formatExact(settings.lambda) + ", with a log evidence of " +
         formatFixed(evidence.logarithm(), 1) +
         (rows < allRows
              ? " on " + formatCount(rows) + " of the " + counted(allRows, "training row")
              : "");
}

Settings withFittedKernel(Settings settings, const FittedKernel& fitted) {
  const bool lone = !fitted.kernel.isSum() && settings.kernel.hasOpenLength();
  settings.kernel = fitted.kernel;
  settings.lambda = fitted.lambda;
  settings.lengthScale = lone ? fitted.kernel.terms()[0].lengthScale : 1;
  if (lone) settings.kernel.setParameter(KernelTerm::kLengthKey, std::nullopt);
  return settings;
}

EvidenceTuning tuneByEvidence(const Document& document, const FreeParameters& free,
                              const Execution& execution) {
  if (const Method& first = *document.settings.methods.at(0); !first.isRidge())
    throw SettingsError("The evidence is of ridge, but the first method is " +
                        std::string(first.id) + ".");
  const Setup setup = Stages().prepare(document, execution);
  const FittedKernel start{setup.settings.scaledKernel().withOwnLengths(), setup.settings.lambda};
  const FittedKernel fitted = fitByEvidence(
      start, free, *setup.data, setup.withItsThreads(execution).during("Climbing the evidence"));
  const Index rows = setup.data->train.rows();
  return {withFittedKernel(document.settings, fitted), fitted.evidence,
          std::min(rows, kMostEvidenceRows), rows};
}

}  // namespace bochner
