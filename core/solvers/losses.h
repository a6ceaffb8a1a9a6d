#pragma once

#include "core/solvers/fitting.h"

namespace bochner {

/// Under the hinge loss, a row with a smaller margin is a support vector. It is 1, to the solver's
/// tolerance.
constexpr double kSupportMargin = 1.001;

/// The loss of a row with the margin yf, for two classes.
double lossAt(Loss loss, double margin);

/// The derivative of each row's loss by each of its scores. The squared loss takes centred
/// targets, and the others take ±1 for the classes.
Matrix lossDerivatives(Loss loss, const Matrix& scores, const Matrix& targets);

/// What a loss is made least over: the weights w and, in a last row, a bias b.
struct LossProblem {
  Loss loss = Loss::Squared;
  Matrix targets;
  double lambda = 0;

  /// The gradient of the penalty. As in scikit-learn, the hinge loss penalises its bias and the
  /// logistic loss does not. The squared loss needs no bias, as its targets are centred.
  Matrix penaltyGradient(const Matrix& weights) const;
};

}  // namespace bochner
