#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/measures/correlated_columns.h"
#include "core/model/model.h"

namespace bochner {

/// Permutation importance: how much a model's loss rises when one column of the file is shuffled
/// among some rows.
struct Importances {
  Matrix rises;    ///< Entry (c, s) is the rise in the loss for column c under shuffle s.
  Index rows = 0;  ///< How many rows were shuffled.
  /// The columns that were shuffled together, and so have the same rises. The rest were alone.
  ColumnGroups together{};

  double mean(Index column) const { return rises.row(column).mean(); }
  /// The standard deviation of a column's rise over the shuffles.
  double spread(Index column) const;
  /// The column and those that were shuffled with it.
  std::vector<Index> groupOf(Index column) const;
  /// The first column of each group, with the most important first.
  std::vector<Index> ranking() const;
};

/// `count` random permutations of `rows` rows, which are the same at every call.
std::vector<RowOrder> shufflesOf(Index rows, int count);

using LossOfScores = std::function<double(Matrix scores)>;

/// Measures the importance of every column on `rows`, once for each of the `shuffles`. `onShuffle`
/// is given the importances from the first shuffle alone, as a preview, before the other shuffles
/// run. The columns of each of the `groups` are shuffled together.
Importances permutationImportances(const Model& model, const Rows& rows, const LossOfScores& lossOf,
                                   std::span<const RowOrder> shuffles, const Execution& execution,
                                   const std::function<void(const Importances&)>& onShuffle = {},
                                   const ColumnGroups& groups = {});

/// What one shuffle of every column costs, as a multiple of scoring the rows once.
double scoringsPerShuffle(const Model& model);

}  // namespace bochner
