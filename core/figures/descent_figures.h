#pragma once

#include "core/analyses/double_descent.h"
#include "core/figures/figure.h"

namespace bochner {

/// The errors and the size of the weights against the columns, over up to two of the present fits.
Sheet descentSheet(const DoubleDescent& found);

}  // namespace bochner
