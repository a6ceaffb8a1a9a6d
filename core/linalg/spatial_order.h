#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

/// The rows' positions, in an order in which rows that are near each other mostly come together.
/// Sparse rows are all far apart, and keep their own order.
std::vector<std::int32_t> spatialOrder(const Rows& rows, const Execution& execution);

}  // namespace bochner
