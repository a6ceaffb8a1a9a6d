#pragma once

#include "core/io/models/model_file.h"

namespace bochner {

struct SavingChoices {
  /// Whether to keep the model that was tested, instead of training it again on every row.
  bool asTested = false;
  bool uncertainty = false;  ///< Whether a ridge regression is to give standard deviations too.
};

/// The model to save of one method of a run. Unless it is to be as tested, it is trained again with
/// the same settings on the held-out rows too, but never on a test file. A regression gets its
/// prediction intervals. Throws SettingsError if the uncertainty is asked for and cannot be found.
SavedModel finalModelOf(const Fits& tested, const Method& method, SavingChoices choices,
                        const Execution& execution);

}  // namespace bochner
