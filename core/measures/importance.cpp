#include "core/measures/importance.h"

#include <algorithm>
#include <numeric>

#include "core/base/random.h"

namespace bochner {
namespace {

/// Replaces the rises of columns that go together, for the last `orders` that were measured.
void shuffleTogether(Importances& found, const Model& model, const Rows& rows,
                     const LossOfScores& lossOf, std::span<const RowOrder> orders,
                     const Execution& execution) {
  if (found.together.empty()) return;
  const DenseRows given = rows.dense();
  const double unshuffled = lossOf(model.scores(rows, execution));
  for (const std::vector<Index>& group : found.together) {
    for (Index k = found.rises.cols() - std::ssize(orders); const RowOrder& order : orders) {
      Matrix mixed = given;
      for (const Index column : group) {
        const Block inputs = model.schema->encoder.sources()[column].inputs;
        columnsOf(mixed, inputs) = given(order, Eigen::seqN(inputs.begin, inputs.size));
      }
      found.rises(group, k++).setConstant(lossOf(model.scores(mixed, execution)) - unshuffled);
    }
  }
}

}  // namespace

std::vector<Index> Importances::groupOf(Index column) const {
  for (const std::vector<Index>& group : together) {
    if (std::ranges::binary_search(group, column)) return group;
  }
  return {column};
}

double Importances::spread(Index column) const {
  return (rises.row(column).array() - mean(column)).matrix().stableNorm() / std::sqrt(rises.cols());
}

std::vector<Index> Importances::ranking() const {
  std::vector<Index> order(rises.rows());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [this](Index column) { return groupOf(column)[0] != column; });
  std::stable_sort(order.begin(), order.end(),
                   [this](Index a, Index b) { return mean(a) > mean(b); });
  return order;
}

std::vector<RowOrder> shufflesOf(Index rows, int count) {
  std::vector<RowOrder> shuffles(count);
  for (int k = 0; k < count; ++k) shuffles[k] = shuffledIndices(rows, {Purpose::Shuffle, 0, k});
  return shuffles;
}

Importances permutationImportances(const Model& model, const Rows& rows, const LossOfScores& lossOf,
                                   std::span<const RowOrder> shuffles, const Execution& execution,
                                   const std::function<void(const Importances&)>& onShuffle,
                                   const ColumnGroups& groups) {
  constexpr Index kMostScoresAtOnce = 4'000'000;

  std::vector<Block> inputs;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    inputs.push_back(source.inputs);
  const Index columns = std::ssize(inputs);
  Importances found{Matrix(columns, 0), rows.rows(), groups};
  std::erase_if(found.together, [](const std::vector<Index>& group) { return group.size() < 2; });
  for (const std::vector<Index>& group : found.together) {
    for (const Index column : group) inputs[column] = {};
  }
  for (const std::span<const RowOrder> orders : {shuffles.first(1), shuffles.subspan(1)}) {
    const Index done = found.rises.cols();
    const Index count = std::ssize(orders);
    if (count == 0) break;
    if (done > 0 && onShuffle) onShuffle(found);
    found.rises.conservativeResize(columns, done + count);
    const Partition batches{
        columns,
        std::max<Index>(kMostScoresAtOnce / count / rows.rows() / model.weights.cols(), 1)};
    for (Index g = 0; g < batches.count(); ++g) {
      // The last block is empty, so a column that has no effect has a rise of exactly 0.
      const Block batch = batches[g];
      std::vector<Block> changed(inputs.begin() + batch.begin, inputs.begin() + batch.end());
      changed.emplace_back();
      const auto ofAll = [&](double ofBatch) {
        const double columnsDone =
            static_cast<double>(batch.begin) + ofBatch * static_cast<double>(batch.size);
        return (static_cast<double>(done) +
                static_cast<double>(count) * columnsDone / static_cast<double>(columns)) /
               static_cast<double>(shuffles.size());
      };
      std::vector<Matrix> scores =
          model.shuffledScores({rows, orders, changed}, execution.asPart(ofAll));
      Matrix losses(batch.size + 1, count);
      execution.quiet().forEach(losses.size(),
                                [&](Index k, int) { losses(k) = lossOf(std::move(scores[k])); });
      tileOf(found.rises, batch, {done, count}) =
          losses.topRows(batch.size).rowwise() - losses.row(batch.size);
    }
    shuffleTogether(found, model, rows, lossOf, orders, execution.quiet());
  }
  return found;
}

double scoringsPerShuffle(const Model& model) {
  double scorings = 1;
  for (const Encoder::Source& source : model.schema->encoder.sources())
    scorings +=
        model.pairwise ? 1 : model.map->rescoringCostShare(static_cast<double>(source.inputs.size));
  return scorings;
}

}  // namespace bochner
