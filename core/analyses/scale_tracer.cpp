#include "core/analyses/scale_tracer.h"

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {
namespace {

constexpr Index kFirstRows = 100;
constexpr Index kMostTestRows = 5000;
constexpr Index kGeneratedPoints = 128'000;
constexpr double kLongestForAMachine = 120;

/// Twice as many; but all, rather than nearly all.
Index nextRows(const std::vector<ScalePoint>& points, const FeatureKey& key) {
  const Index all = key.trainRows;
  const Index rows = points.empty() ? std::clamp<Index>(key.data->train.rows() / 8, 2, kFirstRows)
                                    : 2 * points.back().rows;
  return 10 * rows > 7 * all ? all : rows;
}

ScalePoint measure(const FitKey& key, const Execution& execution) {
  const Fit fit = fitFromScratch(key, execution);
  const auto support = fit.supportRows ? std::optional(std::ssize(*fit.supportRows)) : std::nullopt;
  return {key.features.trainRows, stages::steadySeconds(key, fit.seconds, execution).train(),
          trainingMemory(key, support), fit.testError, fit.converged};
}

/// Adds the next point, and returns true; or else says in `curve` why it ends.
bool extend(ScaleCurve& curve, FitKey key, std::optional<double> patience,
            const Execution& execution) {
  const Method& method = *key.features.method;
  if (!curve.points.empty() && curve.points.back().rows == key.features.trainRows) return false;
  key.features.trainRows = nextRows(curve.points, key.features);
  if (memoryProblem(key)) {
    curve.ending = "too large for memory";
    return false;
  }
  const double longest =
      patience.value_or(method.machine != nullptr ? kLongestForAMachine : INFINITY);
  if (curve.points.empty() || 10 * curve.points.back().seconds > longest) {
    curve.waiting = costIfOver(longest, key, execution);
    if (curve.waiting) return false;
  }
  try {
    curve.points.push_back(
        measure(key, execution.during("Training " + std::string(method.name) + " on " +
                                      counted(key.features.trainRows, "row"))));
  } catch (const Error& error) {
    curve.ending = error.what();
  }
  return curve.ending.empty();
}

}  // namespace

/// Generated data has as many rows as it takes to see the slopes.
std::shared_ptr<const PreparedData> ScaleTracer::dataOf(const RunResult& result,
                                                        const Execution& execution) {
  GeneratorSettings generated = result.settings.generated;
  if (result.source.generator == nullptr || generated.points >= kGeneratedPoints)
    return result.data;
  generated.points = kGeneratedPoints;
  return generated_.get({result.source, generated, result.settings.data}, stages::prepareData,
                        execution);
}

void ScaleTracer::trace(RunResult& result, std::optional<double> patience,
                        const std::function<void()>& onPoint, const Execution& execution) {
  const std::shared_ptr<const PreparedData> data = dataOf(result, execution);
  result.scale = ScaleBasis{data->train.rows(), std::min(data->test.rows(), kMostTestRows)};
  std::erase_if(points_, [&](const auto& entry) { return !result.settings.uses(*entry.first); });

  struct Growing {
    ScaleCurve* curve;
    FitKey key;
    std::shared_ptr<std::vector<ScalePoint>> kept;
  };
  std::vector<Growing> growing;
  for (MethodResult& method : result.methods) {
    if (method.refusal) continue;
    FitKey key = fitKey(data, *method.method, result.settings);
    key.testRows = result.scale->testRows;
    growing.push_back(
        {&method.scaleCurve, key,
         points_[method.method].get(
             key, [](const auto&...) { return std::vector<ScalePoint>(); }, execution)});
    method.scaleCurve.points = *growing.back().kept;
  }
  while (!growing.empty()) {
    const auto next = std::min_element(
        growing.begin(), growing.end(),
        [](const Growing& a, const Growing& b) { return a.kept->size() < b.kept->size(); });
    if (extend(*next->curve, next->key, patience, execution)) {
      *next->kept = next->curve->points;
      onPoint();
    } else {
      growing.erase(next);
    }
  }
}

}  // namespace bochner
