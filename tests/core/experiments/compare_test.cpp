#include "core/figures/compare.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/experiments/value_comparison.h"
#include "core/features/family_table.h"
#include "core/figures/pins.h"
#include "core/kernels/kernel_table.h"
#include "core/search/recommendation.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class CompareTest : public QObject {
  Q_OBJECT

  const Matrix rows_ = randomMatrix(120, 2, 1);
  const Vector targets_ = smoothTarget(rows_) + 0.2 * randomMatrix(120, 1, 2);

  static Settings few(std::vector<const Method*> methods = {&methodOf(kFourier),
                                                            &methodOf(kBinning), &exactMethod()}) {
    Settings settings = everyRidge();
    settings.methods = std::move(methods);
    settings.draws = 12;
    return settings;
  }

  static SweepTable swept(const SweepRequest& request) {
    SweepTable table(request);
    Stages stages;
    sweep(request, stages, Execution(), [&](const SweepRun& run) { table.add(SweepEntry(run)); });
    return table;
  }

  /// The same training rows, with test rows that agree with them or are as misleading as can be.
  DataSource withTestRows(bool misleading) const {
    const Matrix test = (misleading ? 40 : 1) * randomMatrix(50, 2, 3);
    DataSource source = sourceOf(rows_, targets_);
    source.testDataset =
        sourceOf(test, misleading ? Vector::Constant(50, targets_.mean()) : smoothTarget(test))
            .dataset();
    return source;
  }

 private slots:
  void theQuickMethodsAreValidatedWhileExactWaitsForTrain() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kFourier), &exactMethod()};
    document.settings.generated.points = 20'000;
    ComparisonRequest request{document, {{&fields::kDraws, Interval{2, 8}, 2}}};
    Stages stages;
    request.timeLimit = 0;
    const ValueComparison none = compareValues(request, stages, Execution());
    QVERIFY(none.cells[0][0].waits && !none.best(0));

    request.timeLimit = none.refusalOf(exactMethod())->waiting.value().seconds() / 4;
    const ValueComparison found = compareValues(request, stages, Execution());
    QCOMPARE(found.cells.size(), 2U);
    for (const std::vector<ComparedFit>& fits : found.cells) {
      QVERIFY(fits[0].errors.validation[Metric::Error].value);
      QVERIFY(fits[1].waits && !fits[1].errors.validation[Metric::Error].value);
    }
  }

  void rangesAreLogSpacedAndWholeNumbersAreNotRepeated() {
    using Numbers = std::vector<std::optional<double>>;
    QCOMPARE(std::get<SweepAxis::Numbers>(SweepAxis::parse("lambda=1e-3:10:5").taken).values,
             (Numbers{0.001, 0.01, 0.1, 1, 10}));
    QCOMPARE(std::get<SweepAxis::Numbers>(SweepAxis::parse("features=1:4:9").taken).values,
             (Numbers{1, 2, 3, 4}));
    QCOMPARE(std::get<SweepAxis::Numbers>(SweepAxis::parse("length-scale=auto,2").taken).values,
             (Numbers{std::nullopt, 2}));
    for (const auto& [text, cause] : {std::pair{"gamma=1", "the key “gamma”"},
                                      {"lambda", "must be KEY="},
                                      {"lambda=0:1:5", "above 0"},
                                      {"lambda=1:2", "low:high:count"},
                                      {"features=0,5", "features is 0"},
                                      {"kernel=rbf", "kernel is “rbf”"}}) {
      VERIFY_CONTAINS(messageOf<SettingsError>([&] { SweepAxis::parse(text); }), cause);
    }
  }

  void aCellEqualsTheSingleRun() {
    const SweepRequest request{
        sourceOf(rows_, targets_),
        few(),
        {SweepAxis::parse("lambda=0.01,1"), SweepAxis::parse("features=5,200,30")},
        2,
        true};
    const SweepTable table = swept(request);
    for (Index cell = 0; cell < 6; ++cell) {
      Settings settings = few();
      settings.lambda = cell < 3 ? 0.01 : 1;
      settings.draws = std::array{5, 200, 30}.at(cell % 3);
      const Fits first = train({request.source, settings});
      ++settings.seed;
      const Fits second = train({request.source, settings});
      for (std::size_t m = 0; m < 3; ++m) {
        VERIFY_NEAR(table.summary(m, cell, Measure::Test).value().mean,
                    (*first.trained[m].fit->testError + *second.trained[m].fit->testError) / 2,
                    1e-7);
      }
    }
  }

  void aCellThatFailsSaysWhyAndTheRestGoOn() {
    const SweepTable table = swept(
        {sourceOf(rows_, targets_),
         few(),
         {SweepAxis::parse("kernel=gaussian,hat"), SweepAxis::parse("test-fraction=0.99,0.5")},
         1,
         true});
    VERIFY_CONTAINS(toQt(table.trial(0, 2)->failure), "only one row");
    const std::vector<Figure> figures = sweepFigures(table, Measure::Test);
    VERIFY_CONTAINS(toQt(readOut(figures.at(1), {0, 1})), "has no sharp peak");
    VERIFY_CONTAINS(toQt(readOut(figures.at(1), {1, 1})), "Test error 0.");
    QCOMPARE(figures[0].heat.at(0).scale, figures[2].heat.at(0).scale);
    QVERIFY(regionAt(figures[0], {0.9, 0.2})->chooses == table.request().valuesOf(2));
  }

  void aGridThatIsTooLargeIsRefusedWithItsSizeAndTime() {
    Stages stages;
    const SweepRequest request{
        sourceOf(rows_, targets_),
        few(),
        {SweepAxis::parse("lambda=1e-6:1:100000"), SweepAxis::parse("length-scale=0.1:10:1000")}};
    VERIFY_CONTAINS(
        messageOf<SettingsError>([&] { requireFeasible(request, stages, Execution()); }),
        "100,000 × 1,000 is 100,000,000 runs, predicted to take");
  }

  void testRowsNeverInfluenceAChoice() {
    const auto tableOf = [&](bool misleading) {
      return swept(
          {withTestRows(misleading), few(), {SweepAxis::parse("lambda=1e-3:1e3:7")}, 1, true});
    };
    const SweepTable honest = tableOf(false);
    const SweepTable misled = tableOf(true);
    // By test error, the flattest fit would now be the best.
    VERIFY_BELOW(misled.summary(0, 6, Measure::Test)->mean,
                 misled.summary(0, misled.best(0).value(), Measure::Test)->mean);
    for (std::size_t series = 0; series < 3; ++series)
      QCOMPARE(misled.best(series), honest.best(series));
    QCOMPARE(sweepFigures(misled, Measure::Test)[0].scatters.at(0).points.at(0).x,
             *honest.request().axes[0].numbers()[*honest.best(0)]);

    const auto recommended = [&](bool misleading) {
      return recommendDraws(withTestRows(misleading), few(), {.distance = 0.2}, Execution()).draws;
    };
    QCOMPARE(recommended(true), recommended(false));
  }

  void theRecommendedDFollowsTheTheory() {
    const DataSource source =
        sourceOf(randomMatrix(100, 30, 5), smoothTarget(randomMatrix(100, 2, 5)));
    const double atOneDraw =
        *train({source, few()}).trained[0].kernelError->expected * std::sqrt(12);
    const Recommendation found =
        recommendDraws(source, few(), {Closeness::Of::KernelError, 0.03}, Execution());
    QVERIFY(found.reached && found.value <= 0.03);
    VERIFY_NEAR(static_cast<double>(found.draws) / std::pow(atOneDraw / 0.03, 2), 1, 0.15);
  }

  void theBestTradeOffsAreThoseThatNothingBeats() {
    const std::vector<Point> points{{1, 5}, {2, 3}, {3, 3}, {4, 1}, {2, 6}};
    QCOMPARE(paretoFront(points), (std::vector{true, true, false, true, false}));
  }
};

BOCHNER_SUITE(CompareTest)

}  // namespace bochner::test

#include "compare_test.moc"
