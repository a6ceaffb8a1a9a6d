#include "core/explain/row_explanation.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/explain/effects.h"

namespace bochner {
namespace {

std::vector<RowExplanation::Neighbour> neighboursOf(RowPlace row, const Setup& setup,
                                                    const Execution& execution) {
  constexpr Index kNeighbours = 5;
  const Examples& train = setup.data->train;
  const Kernel kernel = setup.settings.scaledKernel();
  const Matrix own = setup.data->partOf(row).inputs.row(row.position);
  std::vector<RowExplanation::Neighbour> all(train.rows());
  execution.forEachBlock({train.rows(), 2048}, [&](Block block, int) {
    const Vector values = kernel(train.inputs.block(block), own);
    for (Index i = 0; i < block.size; ++i)
      all[block.begin + i] = {{false, block.begin + i}, values(i)};
  });
  std::erase_if(all, [&](const auto& other) { return other.row == row || !(other.likeness > 0); });
  const auto last = all.begin() + std::min(kNeighbours, std::ssize(all));
  std::partial_sort(all.begin(), last, all.end(),
                    [](const auto& a, const auto& b) { return a.likeness > b.likeness; });
  return {all.begin(), last};
}

/// From `start`, each next row takes one more group of columns from `end`.
Matrix pathBetween(const RowVector& start, const RowVector& end, const std::vector<Index>& order,
                   const ColumnGroups& groups, const Encoder& encoder) {
  const Index steps = std::ssize(order);
  Matrix path = start.replicate(steps + 1, 1);
  for (Index k = 0; k < steps; ++k) {
    for (const Index column : groups[order[k]]) {
      const Block inputs = encoder.sources()[column].inputs;
      tileOf(path, {k + 1, steps - k}, inputs).rowwise() = columnsOf(end, inputs);
    }
  }
  return path;
}

}  // namespace

RowExplanation explainRow(const Setup& setup, const MethodFit& result, RowPlace row,
                          const Execution& execution) {
  constexpr double kWork = 3e10;
  const PreparedData& data = *setup.data;
  const Model& model = result.fit->model;
  const Encoder& encoder = data.schema->encoder;
  const RowVector own = data.partOf(row).inputs.row(row.position);
  const Predictions predicted = model.predict(own, execution.quiet());
  const Index shownClass =
      data.outcome().classCount() > 2 ? static_cast<Index>(predicted.values(0)) : 1;
  RowExplanation found{row,
                       nameOfResponse(data.outcome(), model.calibration.has_value(), shownClass)};
  found.own = responseOf(predicted.scores, model.calibration, shownClass)(0);
  found.neighbours = neighboursOf(row, setup, execution.quiet());
  if (std::ssize(encoder.sources()) > kMostExplainedColumns) return found;
  found.groups = correlatedColumns(data, kCloseCorrelation);
  const Index columns = std::ssize(found.groups);

  // Each training row is walked in one order and in its reverse, which cancels most of the noise.
  const double workOfPair = 2 * static_cast<double>(columns + 1) *
                            scoringWork(setup.keyOf(*result.method), *result.fit).nominal();
  found.orders = 2 * nearestWhole(std::clamp(kWork / workOfPair, 4.0, 500.0));
  Matrix gains(columns, found.orders);
  Vector starts(found.orders);
  const Execution serial = execution.quiet().withThreads(1);
  execution.during("Explaining the row").forEach(found.orders, [&](Index k, int) {
    std::vector<Index> order = shuffledIndices(columns, {Purpose::Shuffle, 1, k / 2});
    if (k % 2 == 1) std::reverse(order.begin(), order.end());
    const Matrix path = pathBetween(data.train.inputs.row(k / 2 % data.train.rows()), own, order,
                                    found.groups, encoder);
    const Vector responses = responseOf(model.scores(path, serial), model.calibration, shownClass);
    starts(k) = responses(0);
    for (Index step = 0; step < columns; ++step)
      gains(order[step], k) = responses(step + 1) - responses(step);
  });
  found.typical = starts.mean();
  found.contributions = gains.rowwise().mean();
  return found;
}

}  // namespace bochner
