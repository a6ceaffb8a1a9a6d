#pragma once

#include <vector>

#include "core/unlabelled/feature_space.h"

namespace bochner {

/// The result of kernel PCA or kernel k-means: a model with the scores z(x)·weights + offsets,
/// where z is the map of the FeatureSpace.
struct UnsupervisedModel {
  Matrix weights;
  RowVector offsets;
  Matrix scores;  ///< The scores of the rows that it was fitted to.
  bool converged = true;
};

/// Kernel PCA: each score is the centred φ(x) along one of the `count` directions of most variance.
/// Each column's sign makes its largest score positive. Columns past the rank of the space are 0.
UnsupervisedModel kernelPca(const FeatureSpace& space, Index count, const Execution& execution);

/// Kernel k-means with `count` clusters. Score c is φ(x)·mean_c − ‖mean_c‖²/2, which is largest for
/// the nearest mean. Lloyd's algorithm runs from several k-means++ starts or, if `start` is not
/// empty, from the cluster that it gives each row.
UnsupervisedModel kernelKMeans(const FeatureSpace& space, Index count, const Execution& execution,
                               const std::vector<Index>& start = {});

/// For each row, the column of its largest score.
std::vector<Index> winners(const ConstMatrixRef& scores);

/// Matches two groupings of the same rows, each given as a number for every row. Returns, for each
/// of the `count` clusters, the group of `other` that it is paired with. Pairs are chosen greedily,
/// the largest overlap first, and a cluster that is left over gets a number past the last group. A
/// negative number in `other` means that the row has no group.
std::vector<Index> pairClusters(const std::vector<Index>& clusters, Index count,
                                const std::vector<Index>& other);

/// Among the rows that have a group in `other`, the share whose cluster pairClusters() pairs with
/// that group.
double clusterAgreement(const std::vector<Index>& clusters, Index count,
                        const std::vector<Index>& other);

}  // namespace bochner
