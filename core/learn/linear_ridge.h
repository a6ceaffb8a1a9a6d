#pragma once

#include "core/base/execution.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// The test rows' scores under ridge on the inputs themselves, with an intercept: a baseline for
/// the kernels. It trains on as many of the first rows as `work` nominal flops allow.
Matrix linearScores(const PreparedData& data, double lambda, double work,
                    const Execution& execution);

}  // namespace bochner
