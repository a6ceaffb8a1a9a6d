#include <set>

#include "core/analyses/error_curves.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/figures/compare.h"
#include "core/figures/decision_map.h"
#include "core/figures/error_curves.h"
#include "core/figures/prediction_figure.h"
#include "core/figures/sweep_table.h"
#include "core/io/reports/figure_csv.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class HonestyTest : public QObject {
  Q_OBJECT

  static QString caveatsOf(const Figure& figure) { return toQt(join(figure.caveats, "|")); }

 private slots:
  void everyPredictionIsExported() {
    Document document = smallDocument("curve");
    document.settings.methods = {&methodOf(kFourier)};
    document.settings.generated.points = 6000;
    const Figure figure = predictionFigure(train(document), methodOf(kFourier)).value();
    QCOMPARE(toQt(sheetAsCsv({{figure}})).count(",point,"), 1200);
    VERIFY_CONTAINS(caveatsOf(figure), "1,000 of 1,200");
    VERIFY_CONTAINS(toQt(readOut(figure, figure.scatters[0].points[0])), ", predicted = ");
  }

  void aSampledCurveShowsTheWholeFit() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kFourier)};
    document.settings.generated.points = 7000;
    Stages stages;
    const DecisionMaps fits = drawDecisionMaps({document}, stages, Execution());
    ErrorCurves curves(static_cast<const AnalysisResult&>(fits));
    curves.values = {1, 1024};
    curves.trainRows = 5000;
    curves.curves[&methodOf(kFourier)] = {{1, 0.01, {0, 0.02}}};
    const Figure figure = testErrorFigure(curves, fits).value();
    QCOMPARE(figure.scatters.at(0).points.at(0).y, 100 * fits.trained[0].fit->testError.value());
    QVERIFY(figure.y.range.contains(figure.scatters[0].points[0].y));
    VERIFY_CONTAINS(caveatsOf(figure), "5,000 of 5,600");
  }

  void aPannedCurveStaysInSight() {
    const Matrix rows = randomMatrix(60, 1, 1);
    Settings settings;
    settings.lengthScale = 5;
    settings.lambda = 1e-8;
    MapRequest request{{sourceOf(rows, rows.array().square()), settings}, {.uncertainty = true}};
    Stages stages;
    request.maps.window = Box{{1, 4}, drawDecisionMaps(request, stages, Execution()).scene->home.y};
    const std::vector<Figure> maps = mapFigures(drawDecisionMaps(request, stages, Execution()), {});
    QCOMPARE(maps[0].y.range, maps[1].y.range);
    for (const Point& point : maps[1].lines.at(0).curves.at(0))
      QVERIFY(maps[1].y.range.contains(point.y));
    QCOMPARE_GT(maps[1].y.range.high, 5.0);
    Stages fresh;
    VERIFY_BELOW(largestDifference(
                     *drawDecisionMaps(request, stages, Execution()).deviations.at(&exactMethod()),
                     *drawDecisionMaps(request, fresh, Execution()).deviations.at(&exactMethod())),
                 1e-9);
  }

  void aTargetWithALargeOffsetKeepsItsColours() {
    const Matrix rows = randomMatrix(80, 2, 2);
    Stages stages;
    const Figure map =
        mapFigures(drawDecisionMaps({{sourceOf(rows, 1e8 + 3 * rows.col(0).array()), {}}}, stages,
                                    Execution()),
                   {})
            .at(0);
    const std::vector<double>& values = map.heat.at(0).values;
    QCOMPARE_GT(std::set(values.begin(), values.end()).size(), 1000U);
  }

  void aSliceRunsThroughAColumnsCategories() {
    QByteArray text = "x,colour,y\n";
    for (Index i = 0; i < 90; ++i)
      text += QByteArray::number(i) + "," + QByteArray(1, "abc"[i % 3]) + "," +
              QByteArray::number(static_cast<double>(i % 3) * 10 + 0.5) + "\n";
    Settings settings;
    settings.methods = {&exactMethod()};
    settings.lambda = 1e-3;
    Stages stages;
    const Figure map =
        mapFigures(drawDecisionMaps({{readData({inMemory(text)}), settings}, {InputPair{0, 1}}},
                                    stages, Execution()),
                   {})
            .at(0);
    QCOMPARE(map.y.label, "colour");
    QCOMPARE(map.y.ticks.size(), 3U);
    const HeatLayer& heat = map.heat.at(0);
    for (const Index band : {0, 1, 2})
      VERIFY_NEAR(heat.values.at(80 + heat.columns * (26 + 53 * band)),
                  static_cast<double>(band) * 10 + 0.5, 0.1);
  }

  void aSweepSaysWhatIsUnfinishedOrDoesNotApplyAndGoesOn() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kBinning)};
    const SweepRequest request{
        document.source,
        document.settings,
        {SweepAxis::parse("kernel=gaussian,hat"), SweepAxis::parse("lambda=0.1,1")},
        1,
        true};
    SweepTable table(request);
    Stages stages;
    std::vector<Index> cells;
    const auto keep = [&](const SweepRun& run) {
      table.add(SweepEntry(run));
      cells.push_back(run.cell);
    };
    sweep(request, stages, Execution(), keep, {false, false, false, true});
    const Figure partial = sweepFigures(table, Measure::Validation).at(0);
    QCOMPARE(caveatsOf(partial),
             "unfinished: 3 of 4 runs done|does not apply to some of these kernels");
    VERIFY_CONTAINS(toQt(partial.subtitle), "best so far");
    sweep(request, stages, Execution(), keep, table.done());
    QCOMPARE(cells, (std::vector<Index>{0, 1, 2, 3}));
    QCOMPARE(table.runsLeft(), 0);
  }
};

BOCHNER_SUITE(HonestyTest)

}  // namespace bochner::test

#include "honesty_test.moc"
