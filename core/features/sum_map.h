#pragma once

#include <memory>

#include "core/features/family.h"

namespace bochner {

/// The features of a sum of kernels. First come the columns of one `drawn` map, each times its
/// entry of `factors`. Then come the columns (slope·x, bias), which serve all the linear terms
/// together.
struct SumParts {
  std::shared_ptr<const FeatureMap> drawn;  ///< Null if every term is linear.
  Vector factors{};
  double slope = 0;
  double bias = 0;
  Index linearColumns = 0;  ///< The number of inputs plus one, or 0 if there is no linear term.

  /// Turns weights on the sum's columns into the equivalent weights on the drawn map's own columns.
  Matrix onDrawn(const Matrix& weights) const {
    return factors.asDiagonal() * weights.topRows(factors.size());
  }
  /// Turns weights on the sum's columns into the equivalent weights on (x, 1), for the linear part.
  Matrix onInputs(const Matrix& weights) const;
};

/// For each column of `map`, the number of the draw that it comes from. `map` must be one that a
/// Family draws without looking at the rows, or a GridMap.
std::vector<Index> drawOfEachColumn(const FeatureMap& map);

/// The feature map that `parts` describes. It may have linear columns only if the drawn map is
/// dense or null.
std::shared_ptr<const FeatureMap> sumMap(SumParts parts);

/// sumMap(parts) with its design matrix on `rows`. `design` is that of `parts.drawn` on the same
/// rows.
DrawnFeatures sumFeatures(SumParts parts, std::unique_ptr<const Design> design, const Rows& rows);

}  // namespace bochner
