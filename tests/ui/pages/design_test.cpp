#include <QDate>
#include <numbers>

#include "core/analyses/kernel_design.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

class DesignTest : public QObject {
  Q_OBJECT

  static void openMonths(Window& window) {
    QString text = "month,sales\n";
    const Matrix noise = randomMatrix(120, 1, 1);
    for (int k = 0; k < 120; ++k)
      text += QDate(2000, 1, 15).addMonths(k).toString(Qt::ISODate) + "," +
              QString::number(k + 8 * std::sin(std::numbers::pi * k / 6) + noise(k)) + "\n";
    window.loader().open({DataOrigin::file(writeFile("months.csv", text.toUtf8()).toStdString())});
    QVERIFY(window.reach(AnalysisResult::Stage::Done));
    window.workspace().edit({}, [](Settings& settings) {
      settings.kernel = shapeOf("gaussian");
      settings.methods = {&exactMethod()};
    });
    window.choose("split", "the last by month");
    QVERIFY(window.reach());
  }

  static void stroke(Window& window, Point from, Point to) {
    PlotView& plot = window.plot("spectrum-editor");
    const Point pixel{plot.figure().x.range.length() / 400, plot.figure().y.range.length() / 300};
    for (const auto& [phase, position] : {std::pair(Stroke::Phase::Press, from),
                                          {Stroke::Phase::Move, to},
                                          {Stroke::Phase::Release, to}})
      emit plot.stroked({phase, position, pixel});
    QVERIFY(window.reach());
  }

 private slots:
  void theDeviationsAreNeverThoseOfAnEarlierFit() {
    Window window;
    openMonths(window);
    const auto& signal = window.find<QLineEdit>("signal-sd");
    QCOMPARE_GT(signal.text().toDouble(), 0);
    window.workspace().edit({}, [](Settings& settings) { settings.solver = Solver::Iterative; });
    QVERIFY(window.reach());
    QCOMPARE(signal.text(), "");
    QCOMPARE(window.find<QLineEdit>("noise-sd").text(), "");
  }

  void aTermIsAddedAndTypedInTheColumnsUnits() {
    Window window;
    openMonths(window);
    window.choose("kernel", "Add a term…");
    QVERIFY(window.reach());
    QCOMPARE(window.box("2.period").text(), "1 year");
    window.type("2.period", "6 months");
    QCOMPARE(window.workspace().settings().kernel.parameter("2.period"), 0.5);
    QVERIFY(window.workspace().settings().data.scaling == &kNoScaling);
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").bands.size(), 2U);  // The held-out stretch, and ±2 SD.
    window.click("remove-term");
    QVERIFY(window.workspace().settings().kernel.is(shapeOf("gaussian")));
  }

  void aSeasonIsDraggedInAndTheEvidenceFinishesIt() {
    Window window;
    openMonths(window);
    window.showPage("kernel-design");
    QVERIFY(window.reach());
    const Settings before = window.workspace().settings();
    stroke(window, {2.5, 0.01}, {1.02, 1});
    VERIFY_NEAR(window.workspace().settings().kernel.parameter("2.period").value(), 1, 0.01);
    const Point top = window.figure("spectrum-editor").scatters.at(1).points[0];
    VERIFY_NEAR(top.y, 1, 0.02);

    window.trigger("Fit by evidence");
    QTRY_VERIFY_WITH_TIMEOUT(!window.advisor().runner().busy(), Window::kPatience);
    QVERIFY(window.reach());
    // A forecast that missed the season would be out by its RMS, 8/√2.
    VERIFY_BELOW(window.result<KernelDesign>().trained[0].fit->testError.value(), 4 / std::sqrt(2));

    const Point fitted = window.figure("spectrum-editor").scatters.at(1).points[0];
    stroke(window, fitted, {fitted.x, window.figure("spectrum-editor").y.range.low});
    QVERIFY(!window.workspace().settings().kernel.isSum());
    for (int step = 0; step < 3; ++step) window.workspace().undoStack().undo();
    QVERIFY(window.workspace().settings() == before);
  }
};

BOCHNER_SUITE(DesignTest)

}  // namespace bochner::test

#include "design_test.moc"
