#pragma once

#include "core/processes/kernel_fit.h"
#include "core/settings/field_set.h"

namespace bochner {

/// The kernel and λ that the evidence chose.
struct EvidenceTuning {
  Settings settings;
  const Method* method = nullptr;  ///< The method whose evidence it is.
  Evidence evidence;
  Index rows = 0;  ///< The number of training rows that the evidence is of.
  Index allRows = 0;
  /// The kernel's periods in the input's own units, such as "period 12 months". It is empty unless
  /// there is one input, and scaling has changed its units.
  std::string ownUnits{};

  /// What was chosen, and how.
  std::string describe() const;

  /// The fields that tuning by the evidence sets.
  static FieldSet fieldsSet() {
    return {&fields::kKernel, &fields::kLengthScale, &fields::kLambda};
  }
};

/// Fits the kernel and λ to the training rows. It tunes exact ridge if that is among the methods.
/// Otherwise it goes on from exact's answer to the ℓ and λ that suit the first method's own
/// features. Throws SettingsError if that method is not ridge.
EvidenceTuning tuneByEvidence(const Document& document, const EvidenceOptions& free,
                              const Execution& execution);

/// The settings with that kernel and λ. The length of a lone term that was open becomes their ℓ.
Settings withFittedKernel(Settings settings, const FittedKernel& fitted);

}  // namespace bochner
