#pragma once

#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {

/// What each threshold on some scores would find of one class. Point 0 picks no row, and each later
/// point also picks the rows with the next lower score.
class OperatingPoints {
 public:
  /// Rows whose class is not among the first `classes` are left out.
  OperatingPoints(const Vector& scores, const Vector& actual, Index sought, Index classes);

  Index size() const { return std::ssize(points_); }
  double positives() const { return points_.back().hits; }
  double negatives() const { return points_.back().falseAlarms; }
  /// The rates need rows on both sides.
  bool isDefined() const { return positives() > 0 && negatives() > 0; }

  /// The least score that the point picks.
  double threshold(Index k) const { return points_[k].threshold; }
  /// The point that picks the rows from that score up.
  Index at(double threshold) const;

  double recall(Index k) const { return points_[k].hits / positives(); }
  double falseAlarmRate(Index k) const { return points_[k].falseAlarms / negatives(); }
  /// Point 0 has none.
  double precision(Index k) const {
    return points_[k].hits / (points_[k].hits + points_[k].falseAlarms);
  }
  /// Under the ROC curve.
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
