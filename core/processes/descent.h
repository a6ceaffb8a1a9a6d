#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// The best place within the bounds that L-BFGS-B finds in so many evaluations of the loss.
Vector descend(const std::function<double(const Vector& place, Vector& slopes)>& loss, Vector place,
               const Vector& low, const Vector& high, int steps, const Execution& execution);

}  // namespace bochner
