#include "core/learn/importance.h"

#include <algorithm>
#include <numeric>

#include "core/base/random.h"

namespace bochner {

double Importances::spread(Index column) const {
  return (rises.row(column).array() - mean(column)).matrix().stableNorm() / std::sqrt(rises.cols());
}

std::vector<Index> Importances::ranking() const {
  std::vector<Index> order(rises.rows());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [this](Index a, Index b) { return mean(a) > mean(b); });
  return order;
}

std::vector<RowOrder> shufflesOf(Index rows, int count) {
  std::vector<RowOrder> shuffles(count);
  for (int k = 0; k < count; ++k) shuffles[k] = shuffledIndices(rows, {Purpose::Shuffle, 0, k});
  return shuffles;
}

Importances permutationImportances(const Model& model, const ConstMatrixRef& rows,
                                   const LossOfScores& lossOf, std::span<const RowOrder> shuffles,
                                   const Execution& execution,
                                   const std::function<void(const Importances&)>& onShuffle) {
  constexpr Index kMostScoresAtOnce = 4'000'000;
  const Execution quiet = execution.quiet();
  std::vector<Block> inputs;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    inputs.push_back(source.inputs);
  const Index columns = std::ssize(inputs);
  const Partition groups{
      columns, std::max<Index>(kMostScoresAtOnce / (rows.rows() * model.weights.cols()), 1)};

  Importances found{Matrix(columns, 0), rows.rows()};
  Matrix donors(rows.rows(), rows.cols());
  for (Index s = 0; s < std::ssize(shuffles); ++s) {
    if (s > 0 && onShuffle) onShuffle(found);
    found.rises.conservativeResize(columns, s + 1);
    quiet.forEach(rows.cols(), [&](Index m, int) {
      for (Index i = 0; i < rows.rows(); ++i) donors(i, m) = rows(shuffles[s][i], m);
    });
    for (Index g = 0; g < groups.count(); ++g) {
      // The last version changes nothing, so a column that has no effect has a rise of exactly 0.
      std::vector<Block> changed(inputs.begin() + groups[g].begin,
                                 inputs.begin() + groups[g].end());
      changed.emplace_back();
      std::vector<Matrix> scores = model.mixedScores({rows, donors, changed}, quiet);
      Vector losses(scores.size());
      quiet.forEach(losses.size(), [&](Index k, int) { losses(k) = lossOf(std::move(scores[k])); });
      rowsOf(found.rises, groups[g]).col(s) =
          losses.head(groups[g].size).array() - losses(groups[g].size);
      execution.report(static_cast<double>(s * columns + groups[g].end()) /
                       static_cast<double>(columns * std::ssize(shuffles)));
    }
  }
  return found;
}

double scoringsPerShuffle(const Model& model) {
  double scorings = 1;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    scorings += model.map->mixingShare(static_cast<double>(source.inputs.size));
  return scorings;
}

}  // namespace bochner
