#pragma once

#include "core/analyses/double_descent.h"
#include "core/figures/figure.h"

namespace bochner {

/// The training and test errors against the number of columns. `found` must have a curve.
Figure descentErrors(const DoubleDescent& found);
/// The size of the weights against the number of columns, likewise.
Figure descentNorms(const DoubleDescent& found);

}  // namespace bochner
