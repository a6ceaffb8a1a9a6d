#include "core/analyses/curve_tracer.h"

#include <bit>
#include <cmath>

#include "core/base/text.h"

namespace bochner {
namespace {

constexpr Index kMostRows = 5000;

/// To 1,024, and further to keep the run's own D in sight, within reason.
Index largestDraws(Index draws) {
  return static_cast<Index>(std::bit_ceil<std::size_t>(std::clamp<Index>(draws, 1024, 8192)));
}

Index nextDraws(const Curve& curve) {
  return curve.empty() ? 1 : 2 * curve.back().draws;
}

Curve upTo(Curve curve, Index draws) {
  std::erase_if(curve, [&](const CurvePoint& point) { return point.draws > draws; });
  return curve;
}

bool hasCurves(const MethodResult& result) {
  return result.method->family != nullptr && !result.refusal;
}

/// `error` for each seed of a point.
template <class Measure>
Vector overSeeds(DrawSettings draw, Index draws, const Measure& error) {
  draw.draws = draws;
  Vector errors(CurveBasis::kDraws);
  for (double& value : errors) {
    value = error(draw);
    ++draw.seed;
  }
  return errors;
}

}  // namespace

FitKey CurveTracer::keyOf(const RunResult& result, const Method& method,
                          const Execution& execution) {
  std::shared_ptr<const PreparedData> data = result.data;
  if (std::max(data->train.rows(), data->test.rows()) > kMostRows) {
    const auto sampleOf = [](const auto& whole, const Execution&) {
      return subsample(*whole, kMostRows, kMostRows);
    };
    data = sample_.get(data, sampleOf, execution);
  }
  FitKey key = fitKey(data, method, result.settings);
  key.features.draw.draws = 0;
  return key;
}

Curve& CurveTracer::kernelErrorCurve(const FitKey& key, const Execution& execution) {
  return *curves_[key.features.method].kernelError.get(
      key.features, [](const auto&...) { return Curve(); }, execution);
}

Curve& CurveTracer::testErrorCurve(const FitKey& key, const Execution& execution) {
  return *curves_[key.features.method].testError.get(
      key, [](const auto&...) { return Curve(); }, execution);
}

void CurveTracer::recall(RunResult& result, const Execution& execution) {
  result.curves.largestDraws = largestDraws(result.settings.draws);
  result.curves.trainRows = std::min(result.data->train.rows(), kMostRows);
  for (MethodResult& method : result.methods) {
    const FitKey key = keyOf(result, *method.method, execution);
    if (hasCurves(method)) {
      method.kernelErrorCurve = upTo(kernelErrorCurve(key, execution), result.curves.largestDraws);
      method.testErrorCurve = upTo(testErrorCurve(key, execution), result.curves.largestDraws);
    } else if (!method.refusal) {
      const auto fit = key.features.data == result.data
                           ? method.fit
                           : curves_[method.method].machineOnSample.find(key);
      if (fit) method.levelError = fit->testError;
    }
  }
}

void CurveTracer::traceKernelErrors(RunResult& result, const KernelSample& sample,
                                    const Execution& execution) {
  const Execution quiet = execution.during("Measuring kernel error against D").quiet();
  for (const MethodResult& method : result.methods) {
    if (!hasCurves(method)) continue;
    const Family& family = *method.method->family;
    const FitKey key = keyOf(result, *method.method, execution);
    Curve& curve = kernelErrorCurve(key, execution);
    for (Index draws = nextDraws(curve); draws <= result.curves.largestDraws; draws *= 2) {
      const Vector errors = overSeeds(key.features.draw, draws, [&](const DrawSettings& draw) {
        const Matrix& rows = family.adaptive ? result.data->train.inputs : sample.rows();
        return sample.error(*family.draw(draw, rows, quiet).map, quiet);
      });
      curve.push_back({draws,
                       std::sqrt(errors.array().square().mean()),
                       {errors.minCoeff(), errors.maxCoeff()},
                       sample.expectedError(family, draws)});
    }
  }
  recall(result, execution);
}

void CurveTracer::findLevels(RunResult& result, const Execution& execution) {
  for (const MethodResult& method : result.methods) {
    if (method.method->machine == nullptr || method.refusal) continue;
    const FitKey key = keyOf(result, *method.method, execution);
    if (key.features.data != result.data)
      curves_[method.method].machineOnSample.get(key, fitFromScratch, execution);
  }
}

void CurveTracer::traceTestErrors(RunResult& result, const std::function<void()>& onPoint,
                                  const Execution& execution) {
  if (result.data->test.rows() == 0) return;
  const Execution tracing = execution.during("Measuring test error against D");
  const Execution quiet = tracing.quiet();
  findLevels(result, quiet);
  const Index largest = result.curves.largestDraws;
  for (Index draws = 1; draws <= largest; draws *= 2) {
    for (const MethodResult& method : result.methods) {
      if (!hasCurves(method)) continue;
      FitKey key = keyOf(result, *method.method, execution);
      Curve& curve = testErrorCurve(key, execution);
      if (nextDraws(curve) != draws) continue;
      const Vector errors = overSeeds(key.features.draw, draws, [&](const DrawSettings& draw) {
        key.features.draw = draw;
        return fitFromScratch(key, quiet).testError.value();
      });
      curve.push_back({draws, errors.mean(), {errors.minCoeff(), errors.maxCoeff()}});
    }
    recall(result, execution);
    tracing.report(std::sqrt(static_cast<double>(draws) / static_cast<double>(largest)));
    onPoint();
  }
}

}  // namespace bochner
