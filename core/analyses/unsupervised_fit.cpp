#include "core/analyses/unsupervised_fit.h"

#include <numeric>

#include "core/analyses/unlabelled_rows.h"
#include "core/base/text.h"
#include "core/unlabelled/feature_space.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

/// K-means tries its starts on this many rows, and goes on from the best with all of them.
constexpr Index kStartRows = 5000;

std::vector<Index> clustersFromSample(FeatureKey key, Index count, const Execution& execution) {
  if (key.trainRows <= kStartRows) return {};
  const Rows all = key.rows();
  key.trainRows = kStartRows;
  const FeatureSpace sample = spaceOf(key, execution);
  const UnsupervisedModel found = kernelKMeans(sample, count, execution);
  return winners(sample.map()->apply(all, found.weights, execution).rowwise() + found.offsets);
}

void numberByFirstRow(UnsupervisedFit& found, const std::vector<Index>& sourceRows) {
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

}  // namespace

UnsupervisedKey unsupervisedKey(const Setup& setup, const Method& method, LearningMode mode) {
  const UnlabelledSettings& wanted = setup.settings.unlabelled;
  return {setup.keyOf(method).features, mode,
          mode == LearningMode::Clusters ? wanted.clusters : wanted.components};
}

UnsupervisedFit fitUnsupervised(const UnsupervisedKey& key, const Execution& execution) {
  const PreparedData& data = *key.features.data;
  const bool clusters = key.mode == LearningMode::Clusters;
  const std::vector<Index> start =
      clusters ? clustersFromSample(key.features, key.count, execution) : std::vector<Index>();
  FeatureSpace space = spaceOf(key.features, execution);
  if (clusters) space.keepSmallKernelMatrix(execution);
  UnsupervisedModel structure = clusters ? kernelKMeans(space, key.count, execution, start)
                                         : kernelPca(space, key.count, execution);

  Model model{data.schema, space.map(), std::move(structure.weights), structure.offsets};
  UnsupervisedFit found{key.features.method, std::move(model), std::move(structure.scores),
                        space.warnings()};
  if (!structure.converged) found.warnings.emplace_back("not converged");
  if (space.rows() < data.train.rows()) {
    found.warnings.push_back("fitted on a sample: " + formatCount(space.rows()) + " of " +
                             counted(data.train.rows(), "row"));
    found.scores = found.model.scores(data.train.inputs, execution);
  }
  if (clusters) {
    numberByFirstRow(found, data.train.sourceRows);
  } else if (const Index zeros = (found.model.weights.array() == 0).colwise().all().count();
             zeros > 0) {
    found.warnings.push_back(counted(zeros, "component is", "components are") +
                             " 0: there are too few features or distinct rows");
  }
  return found;
}

Workload workloadOf(const UnsupervisedKey& key) {
  // Typical counts, from fits on the bundled data.
  constexpr double kComponentSteps = 10;
  constexpr double kLloydSteps = 30;
  constexpr double kStartSteps = 20;  // On the sample, for all the starts' clusters at once.
  constexpr double kStartColumns = 80;
  constexpr double kNumbersPerRow = 6;

  const Forecast forecast = forecastSpace(key.features);
  const DesignCosts& design = forecast.design;
  const double outputs = static_cast<double>(key.count) + 2;
  const double bytes = spaceBytes(forecast, outputs, kNumbersPerRow);
  if (key.mode == LearningMode::Clusters) {
    const Work work =
        forecast.drawing + 2 * kLloydSteps * design.making +
        productWork(design, kLloydSteps, outputs) +
        productWork(design, kStartSteps * std::min(kStartRows / design.rows, 1.0), kStartColumns);
    return {work, work, {}, bytes};
  }
  // The eigensolver's basis is in the columns of dense features, and otherwise in the rows.
  const bool dense = key.features.method->drawsFeatures() && !design.sparse;
  const double basis = (dense ? design.columns : design.rows) * (160 + 14 * outputs);
  const Work work =
      forecast.drawing + design.making + productWork(design, kComponentSteps, outputs);
  return {work, work, {}, bytes + sizeof(double) * basis};
}

}  // namespace bochner
