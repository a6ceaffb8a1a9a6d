#pragma once

#include "core/processes/kernel_fit.h"
#include "core/settings/settings.h"

namespace bochner {

struct EvidenceTuning {
  Settings settings;
  Evidence evidence;
  Index rows = 0;
  Index allRows = 0;

  /// What was chosen, and how.
  std::string describe() const;
};

/// Fits the kernel and λ to the training rows, on the exact kernel whatever the methods are. Throws
/// SettingsError unless the first method is ridge.
EvidenceTuning tuneByEvidence(const Document& document, const FreeParameters& free,
                              const Execution& execution);

/// The settings with that kernel and λ. The length of a lone term that was open becomes their ℓ.
Settings withFittedKernel(Settings settings, const FittedKernel& fitted);

}  // namespace bochner
