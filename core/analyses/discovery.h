#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/training/fit.h"

namespace bochner {

/// What one method finds without labels.
struct Discovery {
  Model model;    ///< Its scores are components, or largest for a row's cluster.
  Matrix scores;  ///< Of every prepared row.
  std::vector<std::string> warnings{};
};

/// For a key whose aim is components or clusters. Exact is fitted on its sample, and applied to
/// all. Clusters are numbered in the order in which the data set's rows come to them.
Discovery discover(const FitKey& key, const Execution& execution);

/// The fit of a key whose aim is semi-supervised.
Fit fitSemiSupervised(const FitKey& key, const Execution& execution);

/// The graph holds at most this many rows, the labelled ones first.
constexpr Index kMostGraphRows = 50'000;

/// Rough costs of those three.
Work discoveryWork(const FitKey& key);
double discoveryMemory(const FitKey& key);

}  // namespace bochner
