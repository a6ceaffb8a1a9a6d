#pragma once

#include "core/data/outcome.h"
#include "core/linalg/matrix.h"
#include "core/measures/judging.h"

namespace bochner {

/// How a model did on rows that it did not train on.
class HeldOutScore {
 public:
  /// Throws DataError if the metric is undefined.
  HeldOutScore(const Matrix& scores, const Vector& targets, const Outcome& outcome,
               const Judging& judging = {});

  /// The loss of the judging's metric: by default the share misclassified, or the RMSE.
  double error() const { return error_; }
  double standardError() const { return standardError_; }

  /// What a search descends. For the share misclassified, it has a ramp in place of the step at the
  /// boundary, so that it moves smoothly with the settings and depends less on a few rows.
  double loss() const { return loss_; }

  /// Whether its error exceeds the other's by at most so many standard errors of their difference,
  /// row by row. Both are of the same rows.
  bool isLevelWith(const HeldOutScore& other, double standardErrors) const;

 private:
  Vector misses_;  ///< Each row's loss. For the RMSE, it is the square of its share of the range.
  double error_ = 0;
  double standardError_ = 0;
  double loss_ = 0;
};

}  // namespace bochner
