#pragma once

#include "core/api/bochner/predictor.h"
#include "core/settings/settings.h"

namespace bochner {

/// Both throw SettingsError for a choice that does not exist.
Settings settingsOf(const TrainingOptions& options);
Settings settingsOf(const FitOptions& options);

}  // namespace bochner
