#pragma once

#include <memory>

#include "core/features/family.h"

namespace bochner {

/// The features of a sum of kernels: those of one drawn map, each times a factor, and then
/// (slope·x, bias) for all the linear terms together.
struct SumParts {
  std::shared_ptr<const FeatureMap> drawn;  ///< Null if every term is linear.
  Vector factors{};
  double slope = 0;
  double bias = 0;
  Index linearColumns = 0;  ///< One more than the inputs, or none.

  /// Weights on the sum's columns, as weights on the drawn map's own, and on (x, 1).
  Matrix onDrawn(const Matrix& weights) const {
    return factors.asDiagonal() * weights.topRows(factors.size());
  }
  Matrix onInputs(const Matrix& weights) const;
};

/// For a map of waves, grids or neurons.
std::vector<Index> drawOfEachColumn(const FeatureMap& map);

/// Only a dense map may have linear columns beside it.
std::shared_ptr<const FeatureMap> sumMap(SumParts parts);

/// `design` is the drawn map's, on `rows`.
DrawnFeatures sumFeatures(SumParts parts, std::unique_ptr<const Design> design, const Rows& rows);

}  // namespace bochner
