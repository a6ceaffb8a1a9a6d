#include "core/analyses/error_curves.h"

#include <bit>

#include "core/base/stopwatch.h"
#include "core/features/family.h"

namespace bochner {
namespace {

constexpr Index kMostCurveRows = 5000;

/// A curve is known by its fit at the first value, and by the setting that it runs along.
using CurveKey = std::pair<FitKey, const NumberField*>;

struct CurveSampleCache : StageCache<std::shared_ptr<const PreparedData>, const PreparedData> {};
struct KernelCurveCache : StageCache<CurveKey, Curve> {};
struct TestCurveCache : StageCache<CurveKey, Curve> {};
struct LevelCache : StageCache<FitKey, const Fit> {};

/// Along D, a curve goes to 1,024, and further, within reason, to keep the settings' own D in
/// sight.
Index largestDraws(const Settings& settings) {
  return static_cast<Index>(
      std::bit_ceil<std::size_t>(std::clamp<Index>(settings.draws, 1024, 8192)));
}

std::vector<double> valuesAlong(const NumberField& field, const Setup& setup) {
  std::vector<double> values;
  if (&field == &fields::kDraws) {
    // Each draw holds a number for every input, so the curve of very wide data ends sooner.
    const Index most = std::max<Index>(13'000'000 / setup.data->inputs(), 8);
    for (Index draws = 1; draws <= std::min(largestDraws(setup.settings), most); draws *= 2)
      values.push_back(static_cast<double>(draws));
    return values;
  }
  constexpr int kSteps = 12;
  const double length = setup.settings.lengthScale.value();
  const Interval range =
      &field == &fields::kLengthScale ? Interval{length / 100, length * 30} : field.usual;
  for (int step = 0; step <= kSteps; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    values.push_back(field.spacing == NumberField::Spacing::Linear
                         ? range.at(share)
                         : range.low * std::pow(range.high / range.low, share));
  }
  return values;
}

ErrorCurves emptyCurves(const CurveRequest& request, Stages& stages, const Execution& execution) {
  ErrorCurves found(stages.prepare(request.document, execution));
  found.along = request.along;
  found.values = valuesAlong(*request.along, found);
  found.trainRows = std::min(found.data->train.rows(), kMostCurveRows);
  return found;
}

Setup setupAt(const ErrorCurves& found, std::size_t step) {
  Setup setup = found;
  found.along->set(setup.settings, found.values[step]);
  return setup;
}

/// The method's fit at one step of its curve, on the rows that test error is traced on.
FitKey keyAt(const ErrorCurves& found, std::size_t step, const Method& method, Stages& stages,
             const Execution& execution) {
  std::shared_ptr<const PreparedData> data = found.data;
  if (std::max(data->train.rows(), data->test.rows()) > kMostCurveRows) {
    const auto sampleOf = [](const auto& whole, const Execution&) {
      return subsample(*whole, kMostCurveRows, kMostCurveRows);
    };
    data = stages.cache<CurveSampleCache>().get(data, sampleOf, execution);
  }
  return fitKey(data, method, setupAt(found, step).settings);
}

/// Along D there are several seeds, to show how much is chance. Along another setting there is only
/// the present seed, so that the curve passes through the present fit.
template <class Measure>
Vector overSeeds(FitKey key, const NumberField& along, const Measure& error) {
  Vector errors(&along == &fields::kDraws ? kSeedsPerPoint : 1);
  for (double& value : errors) {
    value = error(key);
    ++key.features.draw.seed;
  }
  return errors;
}

Curve firstPoints(const Curve& curve, std::size_t count) {
  return {curve.begin(), curve.begin() + static_cast<Index>(std::min(curve.size(), count))};
}

/// Adds the method's point at this step to the curve that is kept, unless it has that point.
void traceTestPoint(ErrorCurves& found, std::size_t step, const Method& method, TimeLimit limit,
                    Stages& stages, const Execution& execution) {
  const FitKey key = keyAt(found, step, method, stages, execution);
  Curve& curve = stages.cache<TestCurveCache>(&method).findOrStart(
      {keyAt(found, 0, method, stages, execution), found.along});
  const bool fixed = !method.reads(*found.along);
  if (fixed ? step == 0 : curve.size() == step) {
    const bool bounded = found.along == &fields::kDraws && !fixed;
    if (const auto cost =
            limit && !bounded ? stages.costIfOver(*limit, key, execution) : std::nullopt)
      return found.postpone(method, *cost);
    if (fixed) {
      const auto fit = key.features.data == found.data
                           ? stages.fit(key, execution)
                           : stages.cache<LevelCache>(&method).get(key, fitFromScratch, execution);
      found.levels[&method] = fit->testError.value();
      return;
    }
    const Vector errors = overSeeds(key, *found.along, [&](const FitKey& drawn) {
      return fitFromScratch(drawn, execution).testError.value();
    });
    curve.push_back({found.values[step], errors.mean(), {errors.minCoeff(), errors.maxCoeff()}});
  }
  if (!fixed) found.curves[&method] = firstPoints(curve, found.values.size());
}

}  // namespace

bool canTraceAlong(const NumberField& field, const Settings& settings) {
  if (fields::isKernelParameter(field))
    return settings.kernel.isPlain() && field.get(settings) && !field.usual.empty();
  const std::array traced{&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost,
                          &fields::kEpsilon};
  return std::ranges::count(traced, &field) > 0 && settings.reads(field);
}

Settings withStandardValue(Settings settings, const NumberField& field) {
  if (&field == &fields::kDraws) {
    settings.draws = largestDraws(settings);
  } else {
    field.set(settings, field.mayBeAuto ? std::nullopt : std::optional(field.usual.high));
  }
  return settings;
}

ErrorCurves traceKernelErrors(const CurveRequest& request, Stages& stages,
                              const Execution& execution) {
  ErrorCurves found = emptyCurves(request, stages, execution);
  const Execution quiet = found.withItsThreads(execution).during("Measuring kernel error").quiet();
  for (const Method* method : found.acceptedMethods()) {
    if (!method->drawsFeatures()) continue;
    const Family& family = *method->family;
    FitKey first = setupAt(found, 0).keyOf(*method);
    first.penalty = 0;  // The kernel error does not depend on it.
    Curve& curve = stages.cache<KernelCurveCache>(method).findOrStart({first, found.along});
    found.attempt(*method, [&] {
      while (curve.size() < found.values.size()) {
        const Setup setup = setupAt(found, curve.size());
        const auto sample = stages.kernelSample(setup, quiet);
        const Rows rows = family.adaptive ? Rows(found.data->train.inputs) : sample->rows();
        const Vector errors = overSeeds(setup.keyOf(*method), *found.along, [&](const FitKey& key) {
          return sample->error(*family.draw(key.features.draw, rows, quiet).map, quiet);
        });
        curve.push_back({found.values[curve.size()],
                         std::sqrt(errors.array().square().mean()),
                         {errors.minCoeff(), errors.maxCoeff()},
                         sample->expectedError(family, setup.settings.draws)});
      }
    });
    found.curves[method] = firstPoints(curve, found.values.size());
  }
  found.stage = ErrorCurves::Stage::Done;
  return found;
}

ErrorCurves traceTestErrors(const CurveRequest& request, Stages& stages, const Execution& execution,
                            const SnapshotSink<ErrorCurves>& onSnapshot) {
  constexpr double kSecondsBetweenSnapshots = 0.3;
  ErrorCurves found = emptyCurves(request, stages, execution);
  const Execution tracing = found.withItsThreads(execution).during("Measuring test error");
  const std::size_t steps = found.data->test.rows() > 0 ? found.values.size() : 0;
  Stopwatch sinceSnapshot;
  for (std::size_t step = 0; step < steps; ++step) {
    for (const Method* method : found.acceptedMethods())
      found.attempt(*method, [&] {
        traceTestPoint(found, step, *method, request.timeLimit, stages, tracing.quiet());
      });
    tracing.report(static_cast<double>(step + 1) / static_cast<double>(steps));
    if (onSnapshot && sinceSnapshot.seconds() > kSecondsBetweenSnapshots) {
      onSnapshot(found);
      sinceSnapshot = {};
    }
  }
  found.stage = ErrorCurves::Stage::Done;
  return found;
}

}  // namespace bochner
