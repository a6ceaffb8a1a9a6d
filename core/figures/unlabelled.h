#pragma once

#include "core/analyses/semi_supervised.h"
#include "core/analyses/unsupervised.h"
#include "core/figures/figure.h"

namespace bochner {

// Each of these gives a figure for each method.

/// The rows, placed by their first two components.
std::vector<Figure> embeddingFigures(const UnsupervisedMaps& maps);
/// The last component, over the inputs.
std::vector<Figure> componentFigures(const UnsupervisedMaps& maps);
std::vector<Figure> clusterFigures(const UnsupervisedMaps& maps);

/// The decision maps of the fits to the labelled rows alone.
std::vector<Figure> labelsAloneFigures(const SemiSupervisedMaps& maps);
/// The decision maps of the fits that also use the graph of all the rows.
std::vector<Figure> withGraphFigures(const SemiSupervisedMaps& maps);

}  // namespace bochner
