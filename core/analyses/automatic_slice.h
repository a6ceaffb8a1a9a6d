#pragma once

#include "core/analyses/map_settings.h"
#include "core/base/execution.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// Chooses the plane of the inputs that tells most about the target. That is the plane of the two
/// most important columns or, if many numeric columns share the work of telling classes apart, that
/// of Fisher's discriminants. The principal components are the fallback. Importance is measured on
/// a quick fit with default settings, so that the plane stays put while the user's settings change.
Slice automaticSlice(const PreparedData& data, const Execution& execution);

}  // namespace bochner
