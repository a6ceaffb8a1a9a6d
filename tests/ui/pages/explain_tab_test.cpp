#include <QTableWidget>

#include "core/io/models/model_file.h"
#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

class ExplainTabTest : public QObject {
  Q_OBJECT

  static constexpr auto kDone = AnalysisResult::Stage::Done;

  /// A tenth of the rows are ill, by their dose and a little by their age.
  static void openPatients(Window& window) {
    QString text = "age,dose,ward,state\n";
    for (const Matrix random = randomMatrix(400, 4, 1); const auto row : random.rowwise())
      text += QString("%1,%2,%3,%4\n")
                  .arg(50 + 30 * row(0))
                  .arg(row(1))
                  .arg(row(2) > 0 ? "east" : "west")
                  .arg(row(1) + 0.3 * row(0) + 0.3 * row(3) > 0.85 ? "unwell" : "fine");
    window.loader().open(
        {DataOrigin::file(writeFile("patients.csv", text.toUtf8()).toStdString())});
    QVERIFY(window.reach());
    window.showPage("inputs");
    QVERIFY(window.reach(kDone));
  }

 private slots:
  void aBarChoosesItsEffectAndARareClassItsMeasure() {
    Window window;
    openPatients(window);
    VERIFY_CONTAINS(window.find<QLabel>("doubt").text(), "“unwell” is rare");
    window.click("doubt-remedy");
    QVERIFY(window.reach(kDone));
    VERIFY_CONTAINS(toQt(window.figure("importance").x.label), "balanced error");
    QCOMPARE(window.figure("effect").title, "Effect of dose");
    const Tick second = window.figure("importance").y.ticks.at(1);
    emit window.plot("importance").picked({0, second.position});
    QVERIFY(window.reach(kDone));
    QCOMPARE(window.figure("effect").title, "Effect of " + second.text);
    window.choose("explain-column", "age");
    window.choose("explain-second", "ward");
    QVERIFY(window.reach(kDone));
    const Figure& both = window.figure("effect-2");
    QVERIFY(both.x.range.contains(25) && both.x.range.contains(75));
    QCOMPARE(both.y.ticks.at(1).text, "west");
  }

  void aWorstRowIsExplainedInTheDataTab() {
    Window window;
    openPatients(window);
    window.click("page-errors");
    QVERIFY(window.reach(kDone));
    const auto& measures = window.find<QTableWidget>("measures");
    QCOMPARE(measures.item(measures.rowCount() - 1, 2)->text(), "50% (21 to 79)");
    auto& worst = window.find<QTableView>("worst-rows");
    const QString line = worst.model()->index(0, 0).data().toString();
    emit worst.clicked(worst.model()->index(0, 0));
    QVERIFY(window.reach(kDone));
    QTRY_COMPARE_WITH_TIMEOUT(toQt(window.figure("row-contributions").title),
                              "What moved line " + line, Window::kPatience);
    QCOMPARE(window.find<QTableView>("rows").currentIndex().siblingAtColumn(0).data().toString(),
             line);
    QCOMPARE(window.find<QTableView>("neighbours").model()->rowCount(), 5);
  }

  void aDraggedThresholdIsOneStepAndIsSavedAndReported() {
    Window window;
    openPatients(window);
    window.click("page-threshold");
    QVERIFY(window.reach(kDone));
    const Figure confusion = window.figure("confusion");
    const Figure map = window.figure("threshold-map");
    const int steps = window.workspace().undoStack().count();
    for (const auto& [phase, across] : {std::pair(Stroke::Phase::Press, 0.3),
                                        {Stroke::Phase::Move, 0.04},
                                        {Stroke::Phase::Release, 0.04}})
      emit window.plot("calibration").stroked({phase, {across, 0.5}, {}});
    QVERIFY(window.reach(kDone));
    QCOMPARE(window.workspace().undoStack().count(), steps + 1);
    QVERIFY(window.figure("confusion").labels != confusion.labels &&
            window.figure("threshold-map").lines != map.lines);
    VERIFY_CONTAINS(window.find<QLabel>("explain-finding").text(), "At a threshold of 0.04");

    const QString model = writeFile("patients.bochner-model", {});
    const QString report = writeFile("patients.pdf", {});
    QVERIFY(QFile::remove(model) && QFile::remove(report));
    const Answers answers({choosePath(model), choosePath(report)});
    emit window.find<QMenu>("models").aboutToShow();
    window.trigger("Fourier, D = 64");
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(model), Window::kPatience);
    QCOMPARE(readModel(DataOrigin::file(model.toStdString())).model.calibration.value().threshold,
             0.04);
    window.trigger("Export report");
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(report), Window::kPatience);

    window.choose("explain-class", "fine");
    QVERIFY(!window.workspace().settings().judging.threshold);
  }

  void pagesThatDoNotApplyAreNotOffered() {
    Window window;
    window.showPage("threshold");
    window.choose("source", "Curve (regression)");
    QVERIFY(window.reach(kDone));
    QCOMPARE(window.workspace().page().id, "data");
    QVERIFY(window.find<QWidget>("page-errors").isVisible() &&
            !window.find<QWidget>("page-threshold").isVisible());
    window.workspace().edit({}, [](Settings& settings) { settings.data.testFraction = 0; });
    QVERIFY(window.reach(kDone) && !window.find<QWidget>("page-errors").isVisible());
  }
};

BOCHNER_SUITE(ExplainTabTest)

}  // namespace bochner::test

#include "explain_tab_test.moc"
