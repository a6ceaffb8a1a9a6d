#pragma once

#include <optional>

#include "core/features/family.h"

namespace bochner {

/// The exact kernel on the distinct pairs of a few rows, to measure feature maps against.
class KernelSample {
 public:
  static constexpr Index kRows = 256;

  /// Uses the first kRows of `rows`, which must have at least two.
  KernelSample(const Kernel& kernel, const Rows& rows, const Execution& execution);

  const Rows& rows() const { return rows_; }

  /// The RMS of z(x)·z(y) − k(x, y) over the pairs.
  double error(const FeatureMap& map, const Execution& execution) const;

  /// What theory expects of error(): the square root of the estimate's variance with `draws` draws,
  /// averaged over the pairs. It is absent if the family's variance is not known.
  std::optional<double> expectedError(const Family& family, Index draws) const;

 private:
  OwnedRows rows_;
  Matrix kernel_;
  EstimateVariance variance_;
};

}  // namespace bochner
