#pragma once

#include "core/explain/column_sample.h"
#include "core/model/model.h"

namespace bochner {

/// The values that a column is set to in turn, to trace its effect on the predictions (its partial
/// dependence).
struct EffectGrid {
  /// Chooses at most `mostSteps` values from the training rows: the commonest categories, or every
  /// distinct number if there are few, or otherwise even steps from the 1st to the 99th percentile.
  EffectGrid(const Setup& setup, Index whichColumn, Index mostSteps, const Execution& execution);

  Index size() const { return std::ssize(steps); }

  Index column;
  ColumnSample training;
  std::vector<double> steps;  ///< The values, in ascending order.
  bool even = false;  ///< Whether the steps are evenly spaced, instead of being values that occur.
};

/// The scores of `rows` with one column set to each step of its grid or, with two grids, with two
/// columns set to each pair of steps. There is a matrix of scores for each step or pair, and the
/// first grid varies fastest.
std::vector<Matrix> scoresOnGrids(const Model& model, const ConstMatrixRef& rows,
                                  std::span<const EffectGrid> grids, const Execution& execution);

/// The quantity whose changes are explained (the "response"), for each row of scores. For a
/// regression it is the prediction. For classes it is the probability of `shownClass` or, with no
/// calibration, the score.
Vector responseOf(const Matrix& scores, const std::optional<Calibration>& calibration,
                  Index shownClass);
/// The name of the quantity that responseOf() returns, such as "probability of “yes”".
std::string nameOfResponse(const Outcome& outcome, bool calibrated, Index shownClass);

}  // namespace bochner
