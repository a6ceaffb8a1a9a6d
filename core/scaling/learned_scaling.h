#pragma once

#include <memory>
#include <vector>

#include "core/data/prepared_data.h"
#include "core/kernels/directions.h"

namespace bochner {

/// What is done to prepared inputs once something has been learned from their labels.
struct LearnedScaling {
  std::vector<Transform> transforms;  ///< One for each input, to apply to its prepared value.
  std::shared_ptr<const Directions> directions{};
  double lambda = 0.1;  ///< The λ that was learned along with the rest, for ℓ = 1.

  /// The scaling that only multiplies each input by its factor.
  static LearnedScaling ofFactors(const RowVector& factors);

  OwnedRows applyTo(const Rows& rows) const;

  /// The data with its rows transformed, and with an encoder that makes such rows. If any of the
  /// transforms is a warp, the data's own must have none.
  PreparedData applyTo(PreparedData data) const;
};

}  // namespace bochner
