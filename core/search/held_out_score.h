#pragma once

#include "core/data/outcome.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// How a model did on rows that it did not train on.
class HeldOutScore {
 public:
  HeldOutScore(const Matrix& scores, const Vector& targets, const Outcome& outcome);

  /// The share misclassified, or the RMSE.
  double error() const { return error_; }
  double standardError() const { return standardError_; }

  /// What a search descends. For classes it is the error with a ramp in place of the step at the
  /// boundary, so that it moves smoothly with the settings and depends less on a few rows.
  double loss() const { return loss_; }

  /// Whether its error exceeds the other's by at most so many standard errors of their difference,
  /// row by row. Both are of the same rows.
  bool isLevelWith(const HeldOutScore& other, double standardErrors) const;

 private:
  Vector misses_;  ///< 0 or 1; or the squared error, in units of the targets' range.
  double error_ = 0;
  double standardError_ = 0;
  double loss_ = 0;
};

}  // namespace bochner
