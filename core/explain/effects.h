#pragma once

#include "core/explain/column_sample.h"
#include "core/model/model.h"

namespace bochner {

/// The values that a column is given, to see its effect.
struct EffectGrid {
  /// Each value of a column with few, or its commonest categories. Otherwise, even steps from the
  /// 1st to the 99th percentile of the training rows.
  EffectGrid(const Setup& setup, Index whichColumn, Index mostSteps, const Execution& execution);

  Index size() const { return std::ssize(steps); }

  Index column;
  ColumnSample training;
  std::vector<double> steps;  ///< They ascend.
  bool even = false;
};

/// The scores of some rows when they are all given each step of a grid, or each pair of steps of
/// two. There is a matrix for each, and the first grid runs fastest.
std::vector<Matrix> scoresOnGrids(const Model& model, const ConstMatrixRef& rows,
                                  std::span<const EffectGrid> grids, const Execution& execution);

/// What effects are of: a number's prediction, or else one class's probability or, with no
/// calibration, its score.
Vector responseOf(const Matrix& scores, const std::optional<Calibration>& calibration,
                  Index shownClass);
/// "probability of “yes”".
std::string nameOfResponse(const Outcome& outcome, bool calibrated, Index shownClass);

}  // namespace bochner
