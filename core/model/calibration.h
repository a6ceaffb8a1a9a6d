#pragma once

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Turns scores s into probabilities, as the softmax of slope·s + bend·max(s − knot, 0) + biases.
/// Two classes share one score, so theirs is a sigmoid.
struct Calibration {
  double slope = 1;  ///< It is positive, and so is its sum with the bend.
  RowVector biases{};
  double bend = 0;
  double knot = 0;
  /// Of two classes, the second is predicted from this probability up. Of more, the likeliest is.
  double threshold = 0.5;

  /// A column for each column of scores.
  Matrix logits(const Matrix& scores) const;
  /// A column for each class.
  Matrix probabilities(const Matrix& scores) const;
  /// The positions of the classes that those probabilities predict.
  Vector decide(const Matrix& probabilities) const;
  /// Scores whose sign, or whose largest, makes the same decisions.
  Matrix shifted(const Matrix& scores) const;
  /// With two classes, the score at which the second has that probability.
  double scoreAt(double probability) const;
};

/// The calibration with the least log loss. The scores are of rows that their model did not train
/// on. As in Platt (1999), a row of a class of n rows counts (n + 1)/(n + 2) towards it, which
/// keeps the slope finite where the classes do not overlap. The knot is midway between the mean
/// scores for and against, and there is a bend only if the rows clearly show one.
Calibration calibrate(const Matrix& scores, const Vector& targets, const Execution& execution);

}  // namespace bochner
