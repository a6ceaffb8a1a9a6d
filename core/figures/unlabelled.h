#pragma once

#include "core/analyses/semi_supervised.h"
#include "core/analyses/unsupervised.h"
#include "core/figures/figure.h"

namespace bochner {

// Each of these sheets has a column per method.

/// For components, the rows by their first two, above the last over the inputs. For clusters, their
/// regions.
Sheet unsupervisedSheet(const UnsupervisedMaps& maps);
/// The fit to the labels alone, above the fit with the graph.
Sheet semiSupervisedSheet(const SemiSupervisedMaps& maps);

}  // namespace bochner
