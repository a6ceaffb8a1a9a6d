#include "core/measures/importance.h"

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

  std::vector<Block> inputs;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    inputs.push_back(source.inputs);
  const Index columns = std::ssize(inputs);
  Importances found{Matrix(columns, 0), rows.rows()};
  for (const std::span<const RowOrder> orders : {shuffles.first(1), shuffles.subspan(1)}) {
    const Index done = found.rises.cols();
    const Index count = std::ssize(orders);
    if (count == 0) break;
    if (done > 0 && onShuffle) onShuffle(found);
    found.rises.conservativeResize(columns, done + count);
    const Partition groups{
        columns,
        std::max<Index>(kMostScoresAtOnce / (count * rows.rows() * model.weights.cols()), 1)};
    for (Index g = 0; g < groups.count(); ++g) {
      // The last block is empty, so a column that has no effect has a rise of exactly 0.
      const Block group = groups[g];
      std::vector<Block> changed(inputs.begin() + group.begin, inputs.begin() + group.end());
      changed.emplace_back();
      const auto ofAll = [&](double ofGroup) {
        const double columnsDone =
            static_cast<double>(group.begin) + ofGroup * static_cast<double>(group.size);
        return (static_cast<double>(done) +
                static_cast<double>(count) * columnsDone / static_cast<double>(columns)) /
               static_cast<double>(shuffles.size());
      };
      std::vector<Matrix> scores =
          model.shuffledScores({rows, orders, changed}, execution.asPart(ofAll));
      Matrix losses(group.size + 1, count);
      execution.quiet().forEach(losses.size(),
                                [&](Index k, int) { losses(k) = lossOf(std::move(scores[k])); });
      tileOf(found.rises, group, {done, count}) =
          losses.topRows(group.size).rowwise() - losses.row(group.size);
    }
  }
  return found;
}

double scoringsPerShuffle(const Model& model) {
  double scorings = 1;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    scorings += model.map->rescoringCostShare(static_cast<double>(source.inputs.size));
  return scorings;
}

}  // namespace bochner
