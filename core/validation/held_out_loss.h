#pragma once

#include "core/data/outcome.h"
#include "core/linalg/matrix.h"
#include "core/measures/judging.h"

namespace bochner {

/// How a model did on rows that it did not train on, by the judging's metric. Less is better.
class HeldOutLoss {
 public:
  /// Takes out-of-fold scores and their targets. If the rows have `groups`, each group counts as
  /// one observation. Throws DataError if the metric is undefined.
  HeldOutLoss(const Matrix& scores, const Vector& targets, const Outcome& outcome,
              const Judging& judging = {}, std::vector<Index> groups = {});

  /// The loss of the metric, which by default is the share misclassified or the RMSE.
  double error() const { return error_; }
  double standardError() const { return standardError_; }

  /// What a search descends. It is the error, except that the share misclassified has a ramp in
  /// place of the step at the boundary, so that it moves smoothly with the settings.
  double smoothed() const { return smoothed_; }

  /// Whether this error exceeds the other's by at most so many standard errors of their difference,
  /// row by row. Both losses must be of the same rows.
  bool isLevelWith(const HeldOutLoss& other, double standardErrors) const;

 private:
  /// The loss of each held-out row. For the RMSE, it is the square of the row's miss, as a share of
  /// the targets' range.
  Vector rowLosses_;
  std::vector<Index> groups_;
  double error_ = 0;
  double standardError_ = 0;
  double smoothed_ = 0;
};

}  // namespace bochner
