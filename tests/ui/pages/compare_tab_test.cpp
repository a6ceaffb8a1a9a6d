#include <QTableWidget>

#include "core/figures/pins.h"
#include "core/kernels/kernel_table.h"
#include "tests/support/window.h"
#include "ui/state/sweeper.h"

namespace bochner::test {

class CompareTabTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Window> window_;

  [[nodiscard]] bool swept() {
    const Sweeper& sweeper = window_->sweeper();
    return QTest::qWaitFor([&] { return !sweeper.runner().busy() && sweeper.isCurrent(); },
                           Window::kPatience);
  }

  [[nodiscard]] bool advised() {
    return QTest::qWaitFor([&] { return !window_->advisor().runner().busy(); }, Window::kPatience);
  }

  [[nodiscard]] bool pin() {
    const std::size_t before = window_->pins().pins().size();
    window_->trigger("Pin this run");
    return QTest::qWaitFor([&] { return window_->pins().pins().size() > before; },
                           Window::kPatience);
  }

 private slots:
  void init() {
    window_ = std::make_unique<Window>();
    window_->type("points", "100");
    window_->planSweep(
        {{&fields::kLengthScale, Interval{0.1, 10}, 3}, {&fields::kLambda, Interval{0.01, 1}, 3}});
    window_->showPage("sweep");
    QVERIFY(swept());
  }

  void cleanup() { window_.reset(); }

  void aClickMakesACellTheCurrentRun() {
    Window& window = *window_;
    QTRY_COMPARE(window.figure("compare-3").regions.size(), 9U);
    QCOMPARE(window.figure("compare-3").title, "Exact ridge");
    // The window draws one plot per turn, in no fixed order.
    QTRY_COMPARE(window.figure("compare").regions.size(), 9U);
    QWidget* canvas = window.plot("compare").findChildren<QWidget*>().at(0);
    QTest::mouseClick(canvas, Qt::LeftButton, {},
                      {canvas->width() * 9 / 10, canvas->height() * 7 / 10});
    QCOMPARE(window.box("length-scale").text(), "10");
    QCOMPARE(window.box("lambda").text(), "0.01");
    QVERIFY(window.sweeper().isCurrent());
    QTRY_COMPARE(window.figure("compare").scatters.size(), 1U);
    QVERIFY(window.reach() && window.plot("exact-map").isVisible());
    QCOMPARE(window.result<DecisionMaps>().settings.lengthScale, 10);

    window.type("features", "9");
    QVERIFY(!window.sweeper().isCurrent());
    QVERIFY(swept());
    QTRY_COMPARE(window.figure("compare").title, "Fourier, D = 9");
  }

  void oneSettingGivesCurvesOrMaps() {
    Window& window = *window_;
    window.choose("sweep-up", "nothing else");
    window.choose("sweep-across", "Kernel");
    QVERIFY(swept());
    QTRY_COMPARE(window.figure("compare").bands.size(), 3U);
    QVERIFY(!window.plot("compare-2").isVisible());
    window.choose("sweep-shown", "Decision maps");
    // Exact ridge takes every kernel, Fourier all but two, and binning two.
    QTRY_COMPARE(window.figure("compare").heat.size(), 2 * kernelShapes().size());
  }

  void anEditRestartsASweepAndCancelKeepsWhatIsDone() {
    Window& window = *window_;
    window.planSweep({{&fields::kLengthScale, {}, 3000}, {&fields::kLambda, {}, 3}});
    window.sweeper().start();
    const Sweeper& sweeper = window.sweeper();
    QTRY_VERIFY_WITH_TIMEOUT(sweeper.isCurrent() && sweeper.table()->best(2), Window::kPatience);
    QTRY_VERIFY(!window.plot("compare").isStale());
    window.type("features", "9");
    QVERIFY(window.plot("compare").isStale());
    QTRY_VERIFY_WITH_TIMEOUT(sweeper.isCurrent() && sweeper.table()->best(2), Window::kPatience);
    QTRY_VERIFY_WITH_TIMEOUT(window.workspace().jobs().secondsLeft(), Window::kPatience);
    QTRY_VERIFY_WITH_TIMEOUT(!window.trainer().runner().busy(), Window::kPatience);
    QVERIFY(window.find<QLabel>("state").text().endsWith("…"));
    window.click("sweep");
    QVERIFY(!sweeper.runner().busy());
    QVERIFY(sweeper.table()->best(2) && !sweeper.table()->entries().back());

    const SweepTable* cancelled = sweeper.table();
    const Index left = cancelled->runsLeft();
    window.click("sweep");
    QTRY_VERIFY_WITH_TIMEOUT(sweeper.table()->runsLeft() < left, Window::kPatience);
    QCOMPARE(sweeper.table(), cancelled);
  }

  void aFinishedSweepIsNotLostUnasked() {
    Window& window = *window_;
    const Sweeper& sweeper = window.sweeper();
    window.type("features", "9");
    QVERIFY(swept());
    window.workspace().undoStack().undo();
    QVERIFY(sweeper.isCurrent() && sweeper.table()->runsLeft() == 0);

    window.click("sweep");
    QVERIFY(swept());
    window.type("features", "11");
    VERIFY_CONTAINS(window.find<QLabel>("sweep-remark").text(), "kept until you press Sweep");
    window.choose("sweep-up", "nothing else");
    window.showPage("overview");
    window.showPage("sweep");
    QVERIFY(!sweeper.runner().busy() && sweeper.table()->request().settings.draws == 64);
  }

  void anEditDuringTuneStands() {
    Window& window = *window_;
    window.click("tune");
    window.type("lambda", "7");
    QVERIFY(advised());
    QCOMPARE(window.workspace().settings().lambda, 7.0);
    window.click("apply-advice");
    QVERIFY(window.workspace().settings().lengthScale && window.workspace().settings().lambda != 7);
  }

  void aStaleAnswerIsNeverApplied() {
    Window& window = *window_;
    window.click("tune");
    window.workspace().edit({}, [](Settings& settings) { ++settings.data.splitSeed; });
    QVERIFY(advised());
    QVERIFY(!window.workspace().settings().lengthScale && window.advisor().offer().isEmpty());
    VERIFY_CONTAINS(window.find<QLabel>("advice").text(), "stopped, as you changed “Split seed”");
  }

  void pinsShowWhereTheyDiffer() {
    Window& window = *window_;
    QVERIFY(pin());
    window.type("features", "1000");
    QVERIFY(pin());
    auto& table = window.find<QTableWidget>("pins");
    QCOMPARE(table.rowCount(), 2);
    QCOMPARE(table.item(1, 0)->text(), "D = 1,000");
    QCOMPARE(table.horizontalHeaderItem(9)->text(), "D");
    QVERIFY(table.item(0, 9)->background() != table.item(0, 8)->background());
    table.sortByColumn(9, Qt::DescendingOrder);
    table.item(1, 0)->setText("<b>few");
    QTRY_COMPARE(window.pins().pins()[2].name, "<b>few");

    table.selectAll();
    QTRY_COMPARE(window.figure("pinned-maps").heat.size(), 9U);
    const std::vector<Pin>& pins = window.pins().pins();
    VERIFY_NEAR(window.figure("pinned-maps").heat.at(6).values.at(9),
                pins[0].map.surface->scores(9) - pins[3].map.surface->scores(9), 1e-6);
    table.selectRow(0);
    window.click("remove-pins");
    QCOMPARE(table.rowCount(), 1);
    window.pins().restore(0);
    QCOMPARE(window.box("features").text(), "64");
  }

  void adviceIsAppliedAsStepsOfUndo() {
    Window& window = *window_;
    const Settings before = window.workspace().settings();
    window.click("tune");
    QVERIFY(advised());
    QVERIFY(window.workspace().settings().lengthScale);
    VERIFY_CONTAINS(window.find<QLabel>("advice").text(), "5-fold cross-validation");
    window.workspace().undoStack().undo();
    QVERIFY(window.workspace().settings() == before);

    window.choose("closeness", "in kernel error");
    window.click("recommend");
    QVERIFY(advised());
    const QString offer = window.advisor().offer();
    window.click("apply-advice");
    QCOMPARE(offer, QString("Use D = %1").arg(window.workspace().settings().draws));
    QVERIFY(!window.find<QPushButton>("apply-advice").isVisible());
  }
};

BOCHNER_SUITE(CompareTabTest)

}  // namespace bochner::test

#include "compare_tab_test.moc"
