#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/figures/overview.h"
#include "core/kernels/kernel_table.h"
#include "core/analyses/boundaries.h"
#include "core/training/machines.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class EngineTest : public QObject {
  Q_OBJECT

  static Request small(const char* generator = "moons") {
    Request request{{findGenerator(generator)}, everyRidge()};
    request.settings.generated.points = 120;
    request.settings.draws = 32;
    return request;
  }

  static const Fit& fitOf(const RunResult& run, const Family& family) {
    return *run.find(methodOf(family))->fit;
  }

  /// The run as it is when its maps are done.
  static RunResult maps(Request request, const MapSettings& view = {}) {
    request.goal = Request::Goal::Overview;
    request.maps = view;
    const std::stop_source stop;
    RunResult last;
    try {
      Engine().run(request, Execution(stop.get_token()), [&](const RunResult& snapshot) {
        if (stop.stop_requested()) return;
        last = snapshot;
        if (snapshot.stage == RunResult::Stage::MapsDone) stop.request_stop();
      });
    } catch (const Cancelled&) {
    }
    return last;
  }

 private slots:
  void stagesAreRedoneOnlyWhenTheirSettingsChange() {
    Engine engine;
    Request request = small();
    const RunResult first = engine.run(request);

    request.settings.draws = 64;
    const RunResult moreDraws = engine.run(request);
    QCOMPARE(moreDraws.data, first.data);
    QCOMPARE(moreDraws.find(exactMethod())->fit, first.find(exactMethod())->fit);
    QCOMPARE(fitOf(moreDraws, kFourier).model.map->columns(), 128);

    request.settings.lambda = 2;
    const RunResult moreRidge = engine.run(request);
    for (const Family* family : {&kFourier, &kBinning, &kNystroem}) {
      QCOMPARE(fitOf(moreRidge, *family).model.map, fitOf(moreDraws, *family).model.map);
      // A reused stage shows what it first cost.
      QCOMPARE(fitOf(moreRidge, *family).seconds.features,
               fitOf(moreDraws, *family).seconds.features);
    }
  }

  void aCachedRunEqualsAFreshOneAfterAnyChange() {
    const std::vector<std::function<void(Request&)>> changes{
        [](Request& r) { r.settings.lambda *= 3; },
        [](Request& r) { r.settings.draws += 5; },
        [](Request& r) { r.settings.cost = 7; },
        [](Request& r) { ++r.settings.seed; },
        [](Request& r) { r.settings.kernel = &kHat; },
        [](Request& r) { r.settings.lengthScale = 0.7; },
        [](Request& r) { r.settings.exactRows = 40; },
        [](Request& r) { r.settings.data.scaling = Scaling::MinMax; },
        [](Request& r) { ++r.settings.data.splitSeed; },
        [](Request& r) { r.settings.data.testFraction = 0.3; },
        [](Request& r) { r.settings.generated.noise = 0.4; },
        [](Request& r) { r.settings.generated.points = 90; },
        [](Request& r) { r.source.generator = findGenerator("blobs"); },
        [](Request& r) { r.settings.data.positive = "1"; }};
    Engine engine;
    Request request = small();
    for (const KernelMachine* rival : {&kSvm, &kCvm})
      request.settings.setUses(methodOf(*rival), true);
    engine.run(request);
    for (const auto& change : changes) {
      change(request);
      const RunResult cached = engine.run(request);
      const RunResult fresh = Engine().run(request);
      for (const Method* method : request.settings.methods) {
        VERIFY_BELOW(largestDifference(testScores(cached, *method), testScores(fresh, *method)),
                     1e-10);
      }
      VERIFY_NEAR(cached.methods[0].kernelError->measured, fresh.methods[0].kernelError->measured,
                  1e-12);
    }
  }

  void theSeedMovesOnlyTheFeatures() {
    Request request = small();
    request.settings.exactRows = 50;
    const RunResult before = Engine().run(request);
    request.settings.seed = 5;
    const RunResult after = Engine().run(request);
    QCOMPARE(after.data->train.inputs, before.data->train.inputs);
    QCOMPARE(after.settings.lengthScale, before.settings.lengthScale);
    QCOMPARE(testScores(after, exactMethod()), testScores(before, exactMethod()));
    QCOMPARE(after.methods[0].kernelError->expected, before.methods[0].kernelError->expected);
    QVERIFY(after.methods[0].kernelError->measured != before.methods[0].kernelError->measured);
  }

  void kernelErrorAveragesToItsTheoryLine() {
    constexpr int kSeeds = 300;
    Engine engine;
    Request request = small();
    request.settings.generated.points = 40;
    std::erase_if(request.settings.methods, [](const Method* method) {
      return method->family == nullptr || method->family->variance == nullptr;
    });
    Matrix ratios(kSeeds, request.settings.methods.size());
    for (request.settings.seed = 0; request.settings.seed < kSeeds; ++request.settings.seed) {
      const RunResult run = engine.run(request);
      for (Index f = 0; f < ratios.cols(); ++f) {
        const KernelError error = run.methods[f].kernelError.value();
        ratios(request.settings.seed, f) = std::pow(error.measured / error.expected.value(), 2);
      }
    }
    for (const auto column : ratios.colwise()) {
      VERIFY_NEAR(column.mean(), 1.0,
                  4 * (column.array() - column.mean()).matrix().norm() / kSeeds);
    }
  }

  void curvesAreMadeOfSingleRuns() {
    Request request = small();
    request.settings.methods = {&methodOf(kFourier), &methodOf(kBinning), &methodOf(kNystroem),
                                &exactMethod()};
    request.goal = Request::Goal::Overview;
    const RunResult overview = Engine().run(request);
    request.goal = Request::Goal::Fits;
    for (const Family* family : {&kFourier, &kBinning, &kNystroem}) {
      double testError = 0;
      double squaredKernelError = 0;
      for (request.settings.seed = 0; request.settings.seed < CurveBasis::kDraws;
           ++request.settings.seed) {
        const MethodResult single = *Engine().run(request).find(methodOf(*family));
        testError += single.fit->testError.value() / CurveBasis::kDraws;
        squaredKernelError += std::pow(single.kernelError->measured, 2) / CurveBasis::kDraws;
      }
      const MethodResult& result = *overview.find(methodOf(*family));
      QCOMPARE(result.testErrorCurve.at(5).draws, request.settings.draws);
      VERIFY_NEAR(result.testErrorCurve.at(5).mean, testError, 1e-12);
      VERIFY_NEAR(result.kernelErrorCurve.at(5).mean, std::sqrt(squaredKernelError), 1e-12);
    }
    QCOMPARE(overview.find(exactMethod())->levelError,
             overview.find(exactMethod())->fit->testError);
  }

  void mapsShowTheModelInTheDatasOwnUnits() {
    const Matrix rows = (randomMatrix(150, 4, 1).array() + 2).exp();
    Request request{sourceOf(rows, smoothTarget(rows / 20)), everyRidge()};
    request.settings.data.scaling = Scaling::Log;
    const RunResult run = maps(request, {InputPair{3, 1}, Box{{3, 9}, {5, 20}}});
    const Encoder& encoder = run.data->schema->encoder;
    const Matrix corner{{encoder.inputs()[0].median, 5, encoder.inputs()[2].median, 9}};
    const Matrix encoded =
        encoder.encode(*sourceOf(corner, Vector{{0}}).dataset, std::vector<Index>{0}, Execution());
    for (const MethodResult& result : run.methods) {
      const double expected = result.fit->model.scores(encoded, Execution())(0, 0);
      VERIFY_NEAR(result.surface->scores(result.surface->width - 1, 0), expected, 1e-9);
      const Figure figure = decisionMap(run, result, {}).value();
      QCOMPARE(figure.x.label, "x4");
      VERIFY_CONTAINS(toQt(figure.caveats.at(0)), "slice");
    }
  }

  void marginsAreHalfTheLeadOverTheNextClass() {
    for (const char* generator : {"moons", "six-blobs"}) {
      const RunResult run = maps(small(generator));
      const Surface& surface = *run.methods[0].surface;
      const Vector expected = predictions(surface.scores, run.data->outcome());
      for (Index node = 0; node < surface.scores.rows(); node += 97) {
        Vector scores = surface.scores.row(node);
        if (scores.size() == 1) scores = Vector{{scores(0), -scores(0)}};
        std::sort(scores.begin(), scores.end(), std::greater());
        QCOMPARE(surface.classes[node], static_cast<int>(expected(node)));
        VERIFY_NEAR(surface.margins[node], (scores(0) - scores(1)) / 2, 1e-6);
      }
    }
  }

  void aRefusedMethodLeavesTheOthersOnTheOverview() {
    Request request = small();
    request.settings.kernel = &kGaussian;
    const RunResult run = maps(request);
    QCOMPARE(run.find(methodOf(kBinning))->refusal.value().suggestedKernel, &kLaplacian);
    QVERIFY(run.find(methodOf(kFourier))->surface);
  }

  void boundariesFollowTheZeroSet() {
    constexpr Index kSide = 41;
    const Box window{{-2, 2}, {-2, 2}};
    Matrix circle(kSide * kSide, 1);
    Matrix sectors(kSide * kSide, 3);
    for (Index node = 0; node < circle.rows(); ++node) {
      const auto [row, column] = std::div(node, kSide);
      const double x = window.x.at(static_cast<double>(column) / (kSide - 1));
      const double y = window.y.at(static_cast<double>(row) / (kSide - 1));
      circle(node) = std::hypot(x - 0.33, y) - 1.01;
      sectors.row(node) << x - 0.03, y - 0.04, 0;
    }
    const std::vector<Polyline> loops = traceBoundaries(circle, kSide, window);
    QCOMPARE(loops.size(), 1U);
    QCOMPARE(loops[0].front(), loops[0].back());
    for (const Point& point : loops[0])
      VERIFY_NEAR(std::hypot(point.x - 0.33, point.y), 1.01, 2e-3);

    // Three rays meet near 0, each traced once.
    double length = 0;
    for (const Polyline& curve : traceBoundaries(sectors, kSide, window)) {
      for (std::size_t i = 1; i < curve.size(); ++i) {
        length += std::hypot(curve[i].x - curve[i - 1].x, curve[i].y - curve[i - 1].y);
      }
    }
    VERIFY_NEAR(length, 2.03 + 2.04 + 1.96 * std::sqrt(2), 0.1);
  }
};

BOCHNER_SUITE(EngineTest)

}  // namespace bochner::test

#include "engine_test.moc"
