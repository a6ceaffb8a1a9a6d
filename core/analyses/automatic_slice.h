#pragma once

#include "core/analyses/map_settings.h"
#include "core/base/execution.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// The plane that tells most about the target: that of the two columns that matter most or, where
/// many numbers share the work of telling classes apart, their projection. It goes by a quick fit
/// of its own to some training rows, so that it stays put while the settings change.
Slice automaticSlice(const PreparedData& data, const Execution& execution);

}  // namespace bochner
