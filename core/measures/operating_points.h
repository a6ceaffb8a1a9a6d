#pragma once

#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {

/// The points of the ROC and precision–recall curves for one class, one for each possible threshold
/// on the scores. Point 0 predicts that class for no row, and each later point adds the rows that
/// have the next lower score.
class OperatingPoints {
 public:
  /// `sought` is the positive class, and `actual` holds each row's class. Rows whose class is not
  /// among the first `classes` are left out.
  OperatingPoints(const Vector& scores, const Vector& actual, Index sought, Index classes);

  Index size() const { return std::ssize(points_); }
  double positives() const { return points_.back().hits; }
  double negatives() const { return points_.back().falseAlarms; }
  /// Whether there are both positive and negative rows, which the rates below need.
  bool isDefined() const { return positives() > 0 && negatives() > 0; }

  /// The lowest score that point k predicts as positive.
  double threshold(Index k) const { return points_[k].threshold; }
  /// The point that predicts as positive the rows whose score is at least `threshold`.
  Index at(double threshold) const;

  double recall(Index k) const { return points_[k].hits / positives(); }
  double falseAlarmRate(Index k) const { return points_[k].falseAlarms / negatives(); }
  /// The share of the predicted positives that are right. It is undefined at point 0.
  double precision(Index k) const {
    return points_[k].hits / (points_[k].hits + points_[k].falseAlarms);
  }
  /// The area under the ROC curve (AUC).
  double area() const;
  /// The mean of the precisions, weighted by the recall that each adds.
  double averagePrecision() const;

 private:
  struct Counts {
    double threshold = 0;
    double hits = 0;
    double falseAlarms = 0;
  };

  std::vector<Counts> points_;
};

}  // namespace bochner
