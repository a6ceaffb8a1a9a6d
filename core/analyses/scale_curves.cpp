#include "core/analyses/scale_curves.h"

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

constexpr Index kFirstRows = 100;
constexpr Index kMostTestRows = 5000;
constexpr Index kGeneratedPoints = 128'000;
constexpr double kLongestOnExactKernel = 120;  // In seconds, when there is no time limit.

struct ManyRowsCache : StageCache<DataKey, const PreparedData> {};
struct ScalePointCache : StageCache<FitKey, std::vector<ScalePoint>> {};

/// The rows double from point to point, but go straight to all when that would be nearly all.
Index nextRows(const std::vector<ScalePoint>& points, const FeatureKey& key) {
  const Index all = key.trainRows;
  const Index rows = points.empty() ? std::clamp<Index>(key.data->train.rows() / 8, 2, kFirstRows)
                                    : 2 * points.back().rows;
  return 10 * rows > 7 * all ? all : rows;
}

ScalePoint measurePoint(const FitKey& key, const Execution& execution) {
  const Fit fit = fitFromScratch(key, execution);
  const auto support = fit.supportRows ? std::optional(std::ssize(*fit.supportRows)) : std::nullopt;
  return {key.features.trainRows, steadySeconds(key, fit.seconds, execution).train(),
          trainingMemory(key, support), fit.testError, fit.converged};
}

/// Adds the next point, and returns true; or else says in `curve` why it ends.
bool extend(ScaleCurve& curve, FitKey key, TimeLimit limit, const Execution& execution) {
  const Method& method = *key.features.method;
  if (!curve.points.empty() && curve.points.back().rows == key.features.trainRows) return false;
  key.features.trainRows = nextRows(curve.points, key.features);
  if (memoryProblem(key)) {
    curve.ending = "too large for memory";
    return false;
  }
  const double longest = limit.value_or(method.drawsFeatures() ? INFINITY : kLongestOnExactKernel);
  if (curve.points.empty() || 10 * curve.points.back().seconds > longest) {
    curve.waiting = costIfOver(longest, key, execution);
    if (curve.waiting) return false;
  }
  try {
    curve.points.push_back(
        measurePoint(key, execution.during("Training " + std::string(method.name) + " on " +
                                           counted(key.features.trainRows, "row"))));
  } catch (const Error& error) {
    curve.ending = error.what();
  }
  return curve.ending.empty();
}

/// Generated data has as many rows as it takes to see the slopes.
std::shared_ptr<const PreparedData> dataToScaleOn(const Setup& setup, Stages& stages,
                                                  const Execution& execution) {
  GeneratorSettings generated = setup.settings.generated;
  if (setup.source.generator() == nullptr || generated.points >= kGeneratedPoints)
    return setup.data;
  generated.points = kGeneratedPoints;
  return stages.cache<ManyRowsCache>().get(
      {setup.source, generated, setup.settings.dataForKernel()}, prepareData, execution);
}

}  // namespace

const ScaleCurve* ScaleCurves::find(const Method& method) const {
  for (const ScaleCurve& curve : curves) {
    if (curve.method == &method) return &curve;
  }
  return nullptr;
}

bool ScaleCurves::hasPostponedWork() const {
  return timeLimited && std::any_of(curves.begin(), curves.end(), [](const ScaleCurve& curve) {
           return curve.waiting.has_value();
         });
}

ScaleCurves traceScaleCurves(const ScaleRequest& request, Stages& stages,
                             const Execution& execution,
                             const SnapshotSink<ScaleCurves>& onSnapshot) {
  constexpr double kSecondsBetweenSnapshots = 0.1;
  ScaleCurves scale(stages.prepare(request.document, execution));
  const Execution threaded = scale.withItsThreads(execution);
  if (onSnapshot) onSnapshot(scale);
  Stopwatch sinceSnapshot;

  const std::shared_ptr<const PreparedData> data = dataToScaleOn(scale, stages, threaded);
  scale.rows = data->train.rows();
  scale.testRows = std::min(data->test.rows(), kMostTestRows);
  scale.timeLimited = request.timeLimit.has_value();
  const auto keyOf = [&](const Method* method) {
    FitKey key = fitKey(data, *method, scale.settings);
    key.testRows = scale.testRows;
    return key;
  };
  const auto keptPoints = [&](const Method* method) -> std::vector<ScalePoint>& {
    return stages.cache<ScalePointCache>(method).findOrStart(keyOf(method));
  };
  for (const Method* method : scale.acceptedMethods()) {
    scale.curves.push_back({method, keptPoints(method)});
    if (method->drawsFeatures() || method->hasSupportVectors()) continue;
    FitKey onAll = keyOf(method);
    onAll.features.trainRows = scale.rows;
    const Cost cost = predictCost(onAll, threaded);
    scale.curves.back().predicted = {scale.rows, cost.trainSeconds, trainingMemory(onAll)};
  }

  // The shortest curve grows next, so that all of them get their quick points first.
  std::vector<ScaleCurve*> growing;
  growing.reserve(std::size(scale.curves));
  for (ScaleCurve& curve : scale.curves) growing.push_back(&curve);
  while (!growing.empty()) {
    ScaleCurve* next = *std::min_element(growing.begin(), growing.end(),
                                         [](const ScaleCurve* a, const ScaleCurve* b) {
                                           return a->points.size() < b->points.size();
                                         });
    if (!extend(*next, keyOf(next->method), request.timeLimit, threaded)) {
      std::erase(growing, next);
      continue;
    }
    keptPoints(next->method) = next->points;
    if (onSnapshot && sinceSnapshot.seconds() > kSecondsBetweenSnapshots) {
      onSnapshot(scale);
      sinceSnapshot = {};
    }
  }
  scale.stage = ScaleCurves::Stage::Done;
  return scale;
}

}  // namespace bochner
