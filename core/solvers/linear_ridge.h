#pragma once

#include "core/base/execution.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// Ridge on the inputs themselves, with an intercept: a baseline for the kernels.
class LinearRidge {
 public:
  /// It trains on the first `rows` of the training rows.
  LinearRidge(const PreparedData& data, Index rows, double lambda, const Execution& execution);

  /// As many of the labelled rows as `work` nominal flops allow.
  static Index rowsWithin(double work, const PreparedData& data);

  Matrix scores(const Rows& rows) const;

 private:
  Matrix weights_;
  RowVector offsets_;
};

}  // namespace bochner
