#pragma once

#include "core/analyses/double_descent.h"
#include "core/figures/figure.h"

namespace bochner {

/// The double-descent sheet. Its first row plots the errors and the norm of the weights against the
/// number of feature columns. Its second has the decision maps of up to two of the present fits.
Sheet descentSheet(const DoubleDescent& found);

}  // namespace bochner
