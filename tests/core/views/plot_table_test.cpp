#include "core/views/plot_table.h"

#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/figures/layout.h"
#include "core/views/figure_catalogue.h"
#include "core/views/pages.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class PlotTableTest : public QObject {
  Q_OBJECT

 private slots:
  void everyPlotSaysWhatItIs() {
    std::set<std::string> ids;
    for (const Plot& plot : allPlots()) {
      QVERIFY2(ids.insert(plot.id).second && !plot.title.empty(), plot.id.c_str());
      QVERIFY2(plot.draw || plot.panel, plot.id.c_str());
      for (const std::string_view sentences :
           {plot.help.shows, plot.help.reading, plot.help.tryThis})
        QVERIFY2(sentences.size() > 20 && sentences.ends_with('.'), plot.id.c_str());
      QVERIFY2(!plot.help.formula.empty(), plot.id.c_str());
    }
  }

  void everyPlotThatAppliesIsDrawn_data() {
    QTest::addColumn<QString>("data");
    for (const char* data : {"moons", "curve"}) QTest::newRow(data) << data;
  }

  void everyPlotThatAppliesIsDrawn() {
    QFETCH(const QString, data);
    Document document = smallDocument(qPrintable(data));
    document.settings.generated.points = 60;
    document.settings.draws = 8;
    Stages stages;
    FigureCatalogue catalogue({.document = document}, {.sweeps = false}, stages, Execution());
    for (const std::string& name : catalogue.names()) {
      // The curves against rows go on to far larger data, and have tests of their own.
      if (name.starts_with("scale")) continue;
      QVERIFY2(!catalogue.namedSheet(name).sheet.empty(), name.c_str());
    }
  }

  void theNamesOfEarlierReleasesStillWork() {
    for (const std::string_view name : split(
             "overview maps map-fourier map-binning map-exact difference uncertainty samples "
             "predictions kernel-error test-error time kernel kernel-profile kernel-spectrum "
             "kernel-around kernel-pitches kernel-design prior-samples terms evidence kernel-draws "
             "kernel-matrices kernel-eigenvalues kernel-bounds kernel-largest-error compare "
             "sweep-curves sweep-heat-map sweep-maps pins double-descent scale scale-time "
             "scale-memory scale-error scale-trade-off components clusters semi-supervised data "
             "importance effects residuals roc precision-recall calibration",
             ' '))
      QCOMPARE(messageOf<SettingsError>([&] { plotsNamed(name); }), "");
  }

  void anUnknownNameIsRefusedWithTheNearest() {
    VERIFY_CONTAINS(messageOf<SettingsError>([] { plotsNamed("kernal-error"); }),
                    "nearest names are kernel-error");
    VERIFY_CONTAINS(messageOf<SettingsError>([] { plotsNamed("heatmap"); }), "sweep-heat-map");
  }

  void onlyWhatIsInSightIsComputed() {
    const std::vector<AnalysisRequest> requests =
        requestsOf(plotsNamed("kernel-profile"), smallDocument(), {});
    QCOMPARE(requests.size(), 2U);
    QCOMPARE(requests[1].analysis, &analyses::kProbe);
  }

  void theCurvesStayCurrentWhileTheirSettingIsDragged() {
    Document before = smallDocument();
    Document after = before;
    after.settings.lambda *= 3;
    const Analysis& curves = analyses::kTestErrors;
    const View alongLambda{.inHand = &fields::kLambda};
    QVERIFY(curves.requestFor(before, alongLambda) == curves.requestFor(after, alongLambda));
    QVERIFY(curves.requestFor(before, {}) != curves.requestFor(after, {}));
  }

  void rowsHoldEveryFigureAndFollowThePagesShape() {
    using Lengths = std::vector<std::size_t>;
    const std::vector<FigureGroup> firstScreen{{3}, {1}, {1}, {1}};
    QCOMPARE(rowLengths(firstScreen, 1.5), (Lengths{3, 3}));
    const std::vector<FigureGroup> four(4);
    QCOMPARE(rowLengths(four, 1.3), (Lengths{2, 2}));
    QCOMPARE(rowLengths(four, 6), Lengths{4});
    for (std::size_t count = 1; count < 30; ++count) {
      const Lengths lengths = rowLengths(std::vector<FigureGroup>{{count}, {1, true}, {2}}, 1.6);
      QCOMPARE(std::reduce(lengths.begin(), lengths.end()), count + 3);
    }
  }
};

BOCHNER_SUITE(PlotTableTest)

}  // namespace bochner::test

#include "plot_table_test.moc"
