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
  Index count = 0;

  bool operator==(const UnsupervisedKey&) const = default;
};

UnsupervisedKey unsupervisedKey(const Setup& setup, const Method& method, LearningMode mode);

/// What one method finds without labels.
struct UnsupervisedFit {
  const Method* method = nullptr;
  Model model;    ///< Its scores are the components, or are largest for a row's cluster.
  Matrix scores;  ///< For every prepared row.
  std::vector<std::string> warnings{};
};

/// The exact kernel is fitted on its sample, and applied to all rows. Clusters are numbered in the
/// order in which the data set's rows come to them.
UnsupervisedFit fitUnsupervised(const UnsupervisedKey& key, const Execution& execution);

/// A rough figure, as the steps cannot be counted beforehand.
Workload workloadOf(const UnsupervisedKey& key);

}  // namespace bochner
