#pragma once

#include <optional>

#include "core/features/family.h"

namespace bochner {

/// The exact kernel on the distinct pairs of a few rows, to measure feature maps against.
class KernelSample {
 public:
  static constexpr Index kRows = 256;

  /// Takes the first kRows of `rows`, of which there are at least two.
  KernelSample(const Kernel& kernel, const Rows& rows, const Execution& execution);

  const Rows& rows() const { return rows_; }

  /// The RMS of z(x)·z(y) − k(x, y) over the pairs.
  double error(const FeatureMap& map, const Execution& execution) const;

  /// The root of that error's expected square: the mean variance over the pairs, divided by D.
  std::optional<double> expectedError(const Family& family, Index draws) const;

 private:
  OwnedRows rows_;
  Matrix kernel_;
  EstimateVariance variance_;
};

}  // namespace bochner
