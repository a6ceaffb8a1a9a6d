#pragma once

#include <vector>

#include "core/unlabelled/feature_space.h"

namespace bochner {

/// What was found without labels: scores z(x)·weights + offsets on the space's map.
struct Structure {
  Matrix weights;
  RowVector offsets;
  Matrix scores;  ///< Of the space's own rows.
  bool converged = true;
};

/// Kernel PCA: each score is the centred φ(x) along one of the `count` directions of most variance.
/// A column's largest entry is positive. Past the rank of the space, columns are 0.
Structure kernelComponents(const FeatureSpace& space, Index count, const Execution& execution);

/// Kernel k-means: score c is φ(x)·mean_c − ‖mean_c‖²/2, so the largest is the nearest mean's.
/// Lloyd's steps run from several k-means++ starts, or from the rows' clusters in `start`.
Structure kernelMeans(const FeatureSpace& space, Index count, const Execution& execution,
                      const std::vector<Index>& start = {});

/// For each row, the column of its largest score.
std::vector<Index> winners(const ConstMatrixRef& scores);

/// For each of `count` clusters, the group of `other` that it is paired with, the largest overlaps
/// first; one that is left over gets a number past those. A negative group is no group.
std::vector<Index> pairClusters(const std::vector<Index>& clusters, Index count,
                                const std::vector<Index>& other);

/// Of the rows that have a group, the share whose cluster is paired with it.
double clusterAgreement(const std::vector<Index>& clusters, Index count,
                        const std::vector<Index>& other);

}  // namespace bochner
