#include "core/analyses/error_curves.h"

#include "core/training/stage_cache.h"

namespace bochner {
namespace {

constexpr Index kMostCurveRows = 5000;

struct CurveSampleCache : StageCache<std::shared_ptr<const PreparedData>, const PreparedData> {};
struct KernelCurveCache : StageCache<FeatureKey, Curve> {};
struct TestCurveCache : StageCache<FitKey, Curve> {};
struct LevelCache : StageCache<FitKey, const Fit> {};

/// A curve goes to 1,024, and further, within reason, to keep the settings' own D in sight. Each
/// draw holds numbers for every input, so on very wide data it ends sooner.
Index largestDraws(const Fits& fits) {
  constexpr Index kMostNumbers = 13'000'000;
  const std::size_t wanted =
      std::bit_ceil<std::size_t>(std::clamp<Index>(fits.settings.draws, 1024, 8192));
  return static_cast<Index>(std::min(
      wanted, std::bit_floor<std::size_t>(std::max<Index>(kMostNumbers / fits.data->inputs(), 8))));
}

Index nextDraws(const Curve& curve) {
  return curve.empty() ? 1 : 2 * curve.back().draws;
}

Curve upTo(Curve curve, Index draws) {
  std::erase_if(curve, [&](const CurvePoint& point) { return point.draws > draws; });
  return curve;
}

/// `error` for each seed of a point.
template <class Measure>
Vector overSeeds(DrawSettings draw, Index draws, const Measure& error) {
  draw.draws = draws;
  Vector errors(kSeedsPerPoint);
  for (double& value : errors) {
    value = error(draw);
    ++draw.seed;
  }
  return errors;
}

/// The method's key at D = 0, on the rows that test error is traced on.
FitKey curveKey(const Setup& setup, const Method& method, Stages& stages,
                const Execution& execution) {
  std::shared_ptr<const PreparedData> data = setup.data;
  if (std::max(data->train.rows(), data->test.rows()) > kMostCurveRows) {
    const auto sampleOf = [](const auto& whole, const Execution&) {
      return subsample(*whole, kMostCurveRows, kMostCurveRows);
    };
    data = stages.cache<CurveSampleCache>().get(data, sampleOf, execution);
  }
  FitKey key = fitKey(data, method, setup.settings);
  key.features.draw.draws = 0;
  return key;
}

Curve& keptKernelErrors(const FitKey& key, Stages& stages) {
  return stages.cache<KernelCurveCache>(key.features.method).findOrStart(key.features);
}

Curve& keptTestErrors(const FitKey& key, Stages& stages) {
  return stages.cache<TestCurveCache>(key.features.method).findOrStart(key);
}

}  // namespace

ErrorCurves knownCurves(const Fits& fits, Stages& stages, const Execution& execution) {
  ErrorCurves curves{largestDraws(fits), std::min(fits.data->train.rows(), kMostCurveRows)};
  for (const Method* method : fits.acceptedMethods()) {
    const FitKey key = curveKey(fits, *method, stages, execution);
    if (method->drawsFeatures()) {
      curves.kernelError[method] = upTo(keptKernelErrors(key, stages), curves.largestDraws);
      curves.testError[method] = upTo(keptTestErrors(key, stages), curves.largestDraws);
      continue;
    }
    const MethodFit* own = key.features.data == fits.data ? fits.find(*method) : nullptr;
    const auto fit = own != nullptr ? own->fit : stages.cache<LevelCache>(method).find(key);
    if (fit && fit->testError) curves.levels[method] = *fit->testError;
  }
  return curves;
}

void traceKernelErrors(const Fits& fits, Stages& stages, const Execution& execution) {
  const auto sample = stages.kernelSample(fits, execution);
  const Execution quiet = execution.during("Measuring kernel error against D").quiet();
  for (const Method* method : fits.acceptedMethods()) {
    if (!method->drawsFeatures()) continue;
    const Family& family = *method->family;
    const Rows rows = family.adaptive ? Rows(fits.data->train.inputs) : sample->rows();
    const FitKey key = curveKey(fits, *method, stages, execution);
    Curve& curve = keptKernelErrors(key, stages);
    for (Index draws = nextDraws(curve); draws <= largestDraws(fits); draws *= 2) {
      const Vector errors = overSeeds(key.features.draw, draws, [&](const DrawSettings& draw) {
        return sample->error(*family.draw(draw, rows, quiet).map, quiet);
      });
      curve.push_back({draws,
                       std::sqrt(errors.array().square().mean()),
                       {errors.minCoeff(), errors.maxCoeff()},
                       sample->expectedError(family, draws)});
    }
  }
}

void traceTestErrors(const Fits& fits, Stages& stages, const Execution& execution,
                     const std::function<void()>& onPoint) {
  if (fits.data->test.rows() == 0) return;
  const Execution tracing = execution.during("Measuring test error against D");
  const Execution quiet = tracing.quiet();
  std::vector<FitKey> traced;
  for (const Method* method : fits.acceptedMethods()) {
    const FitKey key = curveKey(fits, *method, stages, quiet);
    if (method->drawsFeatures()) {
      traced.push_back(key);
    } else if (key.features.data != fits.data) {
      stages.cache<LevelCache>(method).get(key, fitFromScratch, quiet);
    }
  }

  const Index largest = largestDraws(fits);
  for (Index draws = 1; draws <= largest; draws *= 2) {
    for (FitKey key : traced) {
      Curve& curve = keptTestErrors(key, stages);
      if (nextDraws(curve) != draws) continue;
      const Vector errors = overSeeds(key.features.draw, draws, [&](const DrawSettings& draw) {
        key.features.draw = draw;
        return fitFromScratch(key, quiet).testError.value();
      });
      curve.push_back({draws, errors.mean(), {errors.minCoeff(), errors.maxCoeff()}});
    }
    tracing.report(std::sqrt(static_cast<double>(draws) / static_cast<double>(largest)));
    onPoint();
  }
}

}  // namespace bochner
