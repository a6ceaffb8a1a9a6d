#pragma once

#include "core/analyses/semi_supervised.h"
#include "core/analyses/unsupervised.h"
#include "core/figures/figure.h"

namespace bochner {

// Each of these sheets has a column per method.

/// For kernel PCA, plots the rows by their first two components and, below that, the last component
/// over the inputs. For k-means, plots the clusters' regions.
Sheet unsupervisedSheet(const UnsupervisedMaps& maps);
/// The decision map of the fit to the labelled rows alone and, below it, that of the fit with the
/// graph.
Sheet semiSupervisedSheet(const SemiSupervisedMaps& maps);

}  // namespace bochner
