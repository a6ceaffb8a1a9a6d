#pragma once

#include "core/base/execution.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Turns scores s into probabilities, as the softmax of slope·s + bend·max(s − knot, 0) + biases.
/// Two classes share one score, so theirs is a sigmoid.
struct Calibration {
  /// Both `slope` and slope + bend are positive, so a probability always rises with its score.
  double slope = 1;
  RowVector biases{};
  double bend = 0;
  double knot = 0;
  /// With two classes, the second is predicted when its probability is at least this. With more
  /// classes, the likeliest is predicted.
  double threshold = 0.5;

  /// For scores that are already the logarithms of odds, as those of logistic regression are.
  static Calibration ofLogOdds(Index outputs) { return {1, RowVector::Zero(outputs)}; }

  /// The arguments of the softmax, in a matrix of the same shape as `scores`.
  Matrix logits(const Matrix& scores) const;
  /// Each row's probabilities, with a column for each class.
  Matrix probabilities(const Matrix& scores) const;
  /// The position of the class that each row of `probabilities` predicts.
  Vector decide(const Matrix& probabilities) const;
  /// Adjusted scores that make the same decisions as the probabilities and the threshold do: by
  /// their sign for two classes, and by the largest for more.
  Matrix shifted(const Matrix& scores) const;
  /// With two classes, the score at which the second class has this probability.
  double scoreAt(double probability) const;
};

/// Fits the calibration with the least log loss. The scores must be of rows that their model did
/// not train on. As in Platt (1999), a row whose class has n rows is given the label
/// (n + 1)/(n + 2) instead of 1, which keeps the slope finite when the classes do not overlap. The
/// knot is midway between the mean score for the right class and that for a wrong one. The bend is
/// 0 unless it clearly improves the fit.
Calibration calibrate(const Matrix& scores, const Vector& targets, const Execution& execution);

}  // namespace bochner
