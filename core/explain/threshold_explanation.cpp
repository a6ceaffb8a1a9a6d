#include "core/explain/threshold_explanation.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/measures/error_bars.h"

namespace bochner {
namespace {

struct ProbabilityCurveCache : StageCache<std::pair<FitKey, Index>, const ProbabilityCurves> {};

}  // namespace

ProbabilityCurves::ProbabilityCurves(const Vector& probabilities, const Vector& actual,
                                     Index sought, Index classes)
    : points(probabilities, actual, sought, classes) {
  const Index bins = std::clamp<Index>(actual.size() / 30, 3, 10);
  Polyline sums(bins);
  std::vector<double> counts(bins);
  for (Index i = 0; i < actual.size(); ++i) {
    const auto own = static_cast<Index>(actual(i));
    if (own >= classes || std::isnan(probabilities(i))) continue;
    const Index bin =
        std::min(static_cast<Index>(probabilities(i) * static_cast<double>(bins)), bins - 1);
    sums[bin].x += probabilities(i);
    sums[bin].y += own == sought ? 1 : 0;
    ++counts[bin];
  }
  for (Index bin = 0; bin < bins; ++bin) {
    if (counts[bin] > 0)
      reliability.push_back({sums[bin].x / counts[bin], sums[bin].y / counts[bin]});
  }
}

const OperatingPoints* ThresholdExplanation::inspectedPoints() const {
  if (!isPossible() || !curves.contains(inspected().method)) return nullptr;
  const OperatingPoints& points = curves.at(inspected().method)->points;
  return points.isDefined() ? &points : nullptr;
}

Measurement ThresholdExplanation::area() const {
  // The shown class against the rest is a problem of two classes, scored by its probability.
  const auto sought = static_cast<double>(view.shownClass.value());
  Schema schema = *data->schema;
  schema.outcome.classes = {"the rest", "the class"};
  PreparedData two{data->name, std::make_shared<Schema>(schema), {}, {}};
  two.test.targets = (data->test.targets.array() == sought).cast<double>();
  two.test.times = data->test.times;
  two.test.groups = data->test.groups;
  const Matrix scores = predictionsOf(inspected()).probabilities.col(*view.shownClass);
  const Predictions predicted(scores.array() - 0.5, schema.outcome, std::nullopt);
  const double value = inspectedPoints()->area();
  return {value, {}, ErrorBars(predicted, two).around(Metric::Auc, value)};
}

std::optional<double> ThresholdExplanation::thresholdOf(const Method& method) const {
  if (data->outcome().classCount() != 2 || !calibrations.contains(&method)) return std::nullopt;
  const Calibration& calibration = calibrations.at(&method);
  return mirrored(settings.judging.calibrates()
                      ? calibration.threshold
                      : calibration.probabilities(Matrix::Zero(1, 1))(0, 1));
}

double ThresholdExplanation::mirrored(double threshold) const {
  return view.shownClass == 0 ? rounded(1 - threshold, 12) : threshold;
}

ThresholdExplanation explainThresholds(const ExplainRequest& request, Stages& stages,
                                       const Execution& execution,
                                       const SnapshotSink<ThresholdExplanation>& onSnapshot) {
  ThresholdExplanation found(drawDecisionMaps(request.fits, stages, execution), request);
  const Execution threaded = found.withItsThreads(execution);
  const Index sought = found.view.shownClass.value();
  found.stage = Fits::Stage::PicturesDone;
  for (const MethodFit& result : found.trained) {
    if (!found.isPossible()) break;
    if (onSnapshot && found.mustCalibrate(*result.method, stages)) onSnapshot(found);
    found.calibrate(*result.method, stages, threaded);
    if (!found.calibrations.contains(result.method)) continue;
    const auto trace = [&](const auto&, const Execution&) {
      return ProbabilityCurves(found.predictionsOf(result).probabilities.col(sought),
                               found.data->test.targets, sought,
                               found.data->outcome().classCount());
    };
    found.curves[result.method] = stages.cache<ProbabilityCurveCache>(result.method)
                                      .get({found.keyOf(*result.method), sought}, trace, threaded);
  }
  found.stage = Fits::Stage::Done;
  return found;
}

double plainThreshold(const OperatingPoints& points, Index k, Index slack) {
  const Index last = k + slack + 1;
  const double between =
      (points.threshold(k) + (last < points.size() ? points.threshold(last) : 0)) / 2;
  for (int digits = 2; digits < 17; ++digits) {
    if (const Index picked = points.at(rounded(between, digits)); picked >= k && picked < last)
      return rounded(between, digits);
  }
  return points.threshold(k);
}

Index pointWithRecall(const OperatingPoints& points, double recall) {
  Index k = 1;
  while (k + 1 < points.size() && points.recall(k) < recall) ++k;
  return k;
}

}  // namespace bochner
