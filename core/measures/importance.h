#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/model/model.h"

namespace bochner {

/// How much a model's loss rises when one column of the file is shuffled among some rows.
struct Importances {
  Matrix rises;  ///< A row for each column, and a column for each shuffle.
  Index rows = 0;

  double mean(Index column) const { return rises.row(column).mean(); }
  /// The standard deviation over the shuffles.
  double spread(Index column) const;
  /// The columns, with the most important first.
  std::vector<Index> ranking() const;
};

std::vector<RowOrder> shufflesOf(Index rows, int count);

using LossOfScores = std::function<double(Matrix scores)>;

/// `onShuffle` sees the importances of the first shuffle, while the others are to come.
Importances permutationImportances(const Model& model, const ConstMatrixRef& rows,
                                   const LossOfScores& lossOf, std::span<const RowOrder> shuffles,
                                   const Execution& execution,
                                   const std::function<void(const Importances&)>& onShuffle = {});

/// What one shuffle of every column costs, as a multiple of scoring the rows once.
double scoringsPerShuffle(const Model& model);

}  // namespace bochner
