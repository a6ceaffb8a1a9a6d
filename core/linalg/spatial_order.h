#pragma once

#include "core/base/execution.h"
#include "core/linalg/rows.h"

namespace bochner {

/// The row numbers, sorted along a Z-order curve so that rows that are near each other mostly come
/// together. Sparse rows are all far apart, and keep their own order.
std::vector<std::int32_t> spatialOrder(const Rows& rows, const Execution& execution);

}  // namespace bochner
