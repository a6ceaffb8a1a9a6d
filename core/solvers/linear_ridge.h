#pragma once

#include "core/base/execution.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// Ridge on the inputs themselves, with an intercept: a baseline for the kernels.
class LinearRidge {
 public:
  /// Fits the model to the first `rows` training rows of `data`.
  LinearRidge(const PreparedData& data, Index rows, double lambda, const Execution& execution);

  /// How many of the labelled rows can be trained on within `work` nominal flops. At least 100 are
  /// allowed, whatever they cost.
  static Index rowsWithin(double work, const PreparedData& data);

  Matrix scores(const Rows& rows) const;

 private:
  Matrix weights_;
  RowVector offsets_;
};

}  // namespace bochner
