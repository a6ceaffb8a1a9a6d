#include "core/analyses/discovery.h"

#include <numeric>

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/features/kernel_map.h"
#include "core/learn/semi_supervised.h"
#include "core/learn/unsupervised.h"
#include "core/settings/method.h"

namespace bochner {
namespace {

/// K-means tries its starts on this many rows, and goes on from the best with all of them.
constexpr Index kStartRows = 5000;

FeatureSpace spaceOf(const FeatureKey& key, const Execution& execution) {
  if (key.method->family == nullptr) return {key.draw.kernel, key.rows(), execution};
  return FeatureSpace(key.method->family->draw(key.draw, key.rows(), execution));
}

std::vector<Index> clustersFromSample(FeatureKey key, Index count, const Execution& execution) {
  if (key.trainRows <= kStartRows) return {};
  const ConstMatrixRef all = key.rows();
  key.trainRows = kStartRows;
  const FeatureSpace sample = spaceOf(key, execution);
  const Structure found = kernelMeans(sample, count, execution);
  return winners(sample.map()->apply(all, found.weights, execution).rowwise() + found.offsets);
}

void numberByFirstRow(Discovery& found, const std::vector<Index>& sourceRows) {
  std::vector<Index> firstRows(found.scores.cols(), std::numeric_limits<Index>::max());
  for (Index i = 0; const Index cluster : winners(found.scores))
    firstRows[cluster] = std::min(firstRows[cluster], sourceRows[i++]);
  std::vector<Index> order(firstRows.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](Index a, Index b) { return firstRows[a] < firstRows[b]; });
  found.scores = Matrix(found.scores(Eigen::all, order));
  found.model.weights = Matrix(found.model.weights(Eigen::all, order));
  found.model.offsets = RowVector(found.model.offsets(order));
  if (const Index empty =
          std::count(firstRows.begin(), firstRows.end(), std::numeric_limits<Index>::max());
      empty > 0)
    found.warnings.push_back(counted(empty, "cluster is", "clusters are") + " empty");
}

/// For exact, those of its kernel matrix.
Forecast forecastOf(const FeatureKey& key) {
  if (key.method->family != nullptr) return key.method->family->forecast(key.draw, key.rows());
  const auto n = static_cast<double>(key.trainRows);
  return {{.rows = n, .columns = n, .product = {16 * n * n}, .furtherOutput = {2 * n * n}},
          {n * n * KernelMap::flopsPerEntry(key.data->inputs())},
          {},
          sizeof(double) * n * n};
}

double outputsOf(const FitKey& key) {
  if (key.aim.kind == Aim::Kind::SemiSupervised)
    return static_cast<double>(key.features.data->outcome().outputs());
  return static_cast<double>(key.aim.count) + 2;
}

}  // namespace

Discovery discover(const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const bool clusters = key.aim.kind == Aim::Kind::Clusters;
  const std::vector<Index> start =
      clusters ? clustersFromSample(key.features, key.aim.count, execution) : std::vector<Index>();
  FeatureSpace space = spaceOf(key.features, execution);
  if (clusters) space.keepSmallKernelMatrix(execution);
  Structure structure = clusters ? kernelMeans(space, key.aim.count, execution, start)
                                 : kernelComponents(space, key.aim.count, execution);

  Discovery found{{data.schema, space.map(), std::move(structure.weights), structure.offsets},
                  std::move(structure.scores),
                  space.warnings()};
  if (!structure.converged) found.warnings.emplace_back("not converged");
  if (space.rows() < data.train.rows()) {
    found.warnings.push_back("fitted on a sample: " + formatCount(space.rows()) + " of " +
                             counted(data.train.rows(), "row"));
    found.scores = found.model.scores(data.train.inputs, execution);
  }
  if (clusters) {
    numberByFirstRow(found, data.sourceRows);
  } else if (const Index zeros = (found.model.weights.array() == 0).colwise().all().count();
             zeros > 0) {
    found.warnings.push_back(counted(zeros, "component is", "components are") +
                             " 0: there are too few features or distinct rows");
  }
  return found;
}

Fit fitSemiSupervised(const FitKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  Stopwatch stopwatch;
  FeatureSpace space = spaceOf(key.features, execution);
  const std::vector<Edge> graph =
      key.aim.smoothness > 0
          ? neighbourGraph(key.features.rows(), execution.during("Finding neighbours"))
          : std::vector<Edge>();
  const double featureSeconds = stopwatch.lap();
  const CentredTargets targets = centredTargets(
      data.train.targets.head(std::min(data.labelledRows(), space.rows())), data.outcome());
  Solution solution =
      solveSemiSupervised(space, graph, targets.values, key.penalty, key.aim.smoothness, execution);
  solution.summary.featureSeconds = featureSeconds;
  solution.summary.solveSeconds = stopwatch.seconds();
  std::vector<std::string> warnings = space.warnings();
  if (space.rows() <= data.labelledRows() && data.labelledRows() < data.train.rows())
    warnings.emplace_back("the labels fill the row limit, so no unlabelled row is used");
  return evaluated({.model = {data.schema, space.map(), std::move(solution.weights), targets.means},
                    .warnings = warnings},
                   solution.summary, key, execution);
}

Work discoveryWork(const FitKey& key) {
  const Forecast forecast = forecastOf(key.features);
  const DesignCosts& design = forecast.design;
  const auto products = [&](double count, double outputs) {
    return count * (design.product + outputs * design.furtherOutput);
  };
  if (key.aim.kind == Aim::Kind::Components)
    return forecast.drawing + design.making + products(10, outputsOf(key));
  if (key.aim.kind == Aim::Kind::Clusters)
    return forecast.drawing + 60 * design.making + products(30, outputsOf(key)) +
           products(20 * std::min(kStartRows / design.rows, 1.0), 80);

  // A tree saves little among many inputs.
  const auto inputs = static_cast<double>(key.features.data->inputs());
  const Work neighbours{design.rows * 6 * inputs *
                        std::min(design.rows, 100 * std::pow(1.5, inputs))};
  const bool factorised = key.features.method->family != nullptr && !design.sparse &&
                          design.columns <= kMostFactorisedColumns;
  return forecast.drawing + neighbours +
         (factorised ? Work{5 * design.rows * design.columns * design.columns}
                     : products(300, outputsOf(key)));
}

double discoveryMemory(const FitKey& key) {
  const Forecast forecast = forecastOf(key.features);
  const DesignCosts& design = forecast.design;
  const bool dense = key.features.method->family != nullptr && !design.sparse;
  const double side = dense && key.aim.kind == Aim::Kind::SemiSupervised
                          ? std::min<double>(design.columns, kMostFactorisedColumns)
                          : 0;
  const double basis = key.aim.kind == Aim::Kind::Components
                           ? (dense ? design.columns : design.rows) * (160 + 14 * outputsOf(key))
                           : 0;
  const double perRow = key.aim.kind == Aim::Kind::SemiSupervised ? 60 : 6;
  return forecast.bytes + design.productBytes +
         sizeof(double) * (2 * side * side + basis +
                           outputsOf(key) * (perRow * design.rows + 3 * design.columns));
}

}  // namespace bochner
