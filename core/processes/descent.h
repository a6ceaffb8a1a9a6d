#pragma once

#include <functional>

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// A loss to minimise. It returns its value at a point, and writes its gradient there.
using SmoothLoss = std::function<double(const Vector& point, Vector& gradient)>;

/// The best point between `low` and `high` that L-BFGS-B finds from `start`, in at most `steps`
/// evaluations of the loss. Whatever the loss throws is passed on.
Vector descend(const SmoothLoss& loss, Vector start, const Vector& low, const Vector& high,
               int steps, const Execution& execution);

}  // namespace bochner
