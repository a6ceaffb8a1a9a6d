#pragma once

#include <string>
#include <vector>

#include "core/settings/learning_mode.h"
#include "core/training/cost.h"
#include "core/training/setup.h"

namespace bochner {

/// Everything that kernel PCA or kernel k-means depends on.
struct UnsupervisedKey {
  FeatureKey features;
  LearningMode mode = LearningMode::Components;  ///< Components or Clusters.
  Index count = 0;                               ///< The number of components or clusters.

  bool operator==(const UnsupervisedKey&) const = default;
};

UnsupervisedKey unsupervisedKey(const Setup& setup, const Method& method, LearningMode mode);

/// What one method finds without labels.
struct UnsupervisedFit {
  const Method* method = nullptr;
  /// The model's scores are the components or, for k-means, are largest for a row's cluster.
  Model model;
  Matrix scores;  ///< The model's scores of every prepared row.
  std::vector<std::string> warnings{};
};

/// Runs kernel PCA or kernel k-means. Past its row limit, the exact kernel is fitted on a sample
/// and then applied to all rows. Clusters are numbered in the order of their first rows in the data
/// set.
UnsupervisedFit fitUnsupervised(const UnsupervisedKey& key, const Execution& execution);

/// The work and memory of fitUnsupervised(). This is rough, as its steps cannot be counted
/// beforehand.
Workload workloadOf(const UnsupervisedKey& key);

}  // namespace bochner
