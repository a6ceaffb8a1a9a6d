#include "core/explain/error_explanation.h"

#include <algorithm>

#include "core/analyses/coverage.h"
#include "core/analyses/new_places.h"

namespace bochner {
namespace {

struct TestRowCache : StageCache<std::shared_ptr<const Fit>, const RowTable> {};

/// The size of each error. For classes, it is how far the predicted class leads the row's own.
Vector sizesOfErrors(const Fit& fit, const Vector& actual) {
  const Predictions& predicted = fit.test;
  if (fit.model.schema->outcome.task == Task::Regression)
    return (predicted.values - actual).cwiseAbs();
  const Matrix scores =
      fit.model.calibration ? fit.model.calibration->shifted(predicted.scores) : predicted.scores;
  return Vector::NullaryExpr(actual.size(), [&](Index i) -> double {
    const auto own = static_cast<Index>(actual(i));
    if (predicted.values(i) == actual(i)) return 0;
    if (own >= fit.model.schema->outcome.classCount()) return INFINITY;
    const double lead =
        scores.cols() == 1 ? std::abs(scores(i, 0)) : scores.row(i).maxCoeff() - scores(i, own);
    return std::max(lead, std::numeric_limits<double>::min());
  });
}

std::vector<RowPlace> worstRows(const Vector& sizes) {
  constexpr std::size_t kMostListed = 100;
  std::vector<RowPlace> rows;
  for (Index i = 0; i < sizes.size(); ++i) {
    if (sizes(i) > 0) rows.push_back({true, i});
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [&](RowPlace a, RowPlace b) { return sizes(a.position) > sizes(b.position); });
  rows.resize(std::min(rows.size(), kMostListed));
  return rows;
}

/// The column with the input that is most correlated with the misses.
Index columnFollowedBy(const Vector& misses, const PreparedData& data) {
  constexpr Index kMostValues = 10'000'000;
  const DenseRows rows = data.test.sample(kMostValues / data.inputs()).dense();
  const auto sampled = misses.head(rows.rows());
  const Vector centred = (sampled.array() - sampled.mean()).matrix().stableNormalized();
  Index followed = 0;
  double strongest = 0;
  for (Index column = 0; const Encoder::Source& source : data.schema->encoder.sources()) {
    for (Index m = source.inputs.begin; m < source.inputs.end(); ++m) {
      const Vector input = rows.col(m).array() - rows.col(m).mean();
      const double correlation = std::abs(input.normalized().dot(centred));
      if (correlation > strongest) std::tie(strongest, followed) = std::pair(correlation, column);
    }
    ++column;
  }
  return followed;
}

void inspectErrors(ErrorExplanation& found, Stages& stages, const Execution& execution) {
  const PreparedData& data = *found.data;
  const std::shared_ptr<const Fit> fit = found.inspected().fit;
  const Vector sizes = sizesOfErrors(*fit, data.test.targets);
  found.worst = worstRows(sizes);
  const auto tabulate = [&](const auto&, const Execution& now) {
    return RowTable(found, datasetOf(found.source, found.settings.generated, now),
                    {Vector(), fit->test.values});
  };
  found.rows = stages.cache<TestRowCache>().get(fit, tabulate, execution);
  if (!found.view.column)
    found.view.column = columnFollowedBy(
        data.outcome().task == Task::Regression ? sizes : Vector(sizes.cwiseSign()), data);
  found.column.emplace(found, *found.view.column, true, data.test.rows(), execution);
}

}  // namespace

ErrorExplanation explainErrors(const ExplainRequest& request, Stages& stages,
                               const Execution& execution,
                               const SnapshotSink<ErrorExplanation>& onSnapshot) {
  ErrorExplanation found(Fits(stages.prepare(request.fits.document, execution)), request);
  const Execution threaded = found.withItsThreads(execution);
  for (const Method* method : found.acceptedMethods())
    found.attempt(*method,
                  [&] { addFit(found, *method, request.fits.timeLimit, stages, threaded); });
  raiseDoubts(found, stages, threaded);
  found.stage = Fits::Stage::PicturesDone;
  if (found.isPossible()) {
    inspectErrors(found, stages, threaded);
    found.baselines = baselinesOf(found, true, stages, threaded);
    for (const MethodFit& result : found.trained) {
      if (onSnapshot && found.mustCalibrate(*result.method, stages)) onSnapshot(found);
      found.calibrate(*result.method, stages, threaded);
      found.measures[result.method] =
          Measures::ofTestRows(found.predictionsOf(result), *found.data);
    }
    if (onSnapshot) onSnapshot(found);
    measureCoverage(found, request.fits.timeLimit, stages, threaded);
    measureAtNewPlaces(found, request.fits.timeLimit, stages, threaded);
  }
  found.stage = Fits::Stage::Done;
  return found;
}

}  // namespace bochner
