#include <QTableWidget>

#include "core/settings/fields.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/state/advisor.h"
#include "ui/widgets/factor_bars.h"

namespace bochner::test {

class LeaderboardTest : public QObject {
  Q_OBJECT

  static void openTable(Window& window, int rows) {
    QString text = "x,noise,more noise,y\n";
    const Matrix random = randomMatrix(rows, 3, 1);
    for (const auto row : random.rowwise())
      text +=
          QString("%1,%2,%3,%4\n").arg(row(0)).arg(row(1)).arg(row(2)).arg(std::sin(6 * row(0)));
    window.loader().open({DataOrigin::memory("table", text.toStdString())});
    QVERIFY(window.reach());
  }

  static const std::vector<double>& factorsIn(Window& window) {
    return window.workspace().settings().data.inputScales.factors;
  }

 private slots:
  void theFirstScreenShowsNeither() {
    Window window;
    QVERIFY(window.reach());
    QVERIFY(!window.find<QWidget>("find-best").isVisible() &&
            !window.find<QWidget>("input-scales").isVisible());
  }

  void oneButtonMakesTheWinnerTheRunAndAClickAnyOther() {
    Window window;
    openTable(window, 80);
    const Settings before = window.workspace().settings();
    window.advisor().effort = Effort::Quick;
    window.click("find-best");
    QTRY_VERIFY_WITH_TIMEOUT(!window.advisor().runner().busy(), Window::kPatience);
    QVERIFY(window.reach());
    VERIFY_CONTAINS(window.find<QLabel>("verdict").text(), "learned scaling");
    VERIFY_CONTAINS(window.find<QLabel>("current-run").text(), "test RMSE");
    QVERIFY(window.advisor().isInUse(0));

    auto& table = window.find<QTableWidget>("leaderboard");
    QCOMPARE(table.item(table.rowCount() - 1, 0)->text(), "Baseline: constant");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualItemRect(table.item(2, 0)).center());
    QVERIFY(window.advisor().isInUse(2) && !window.advisor().isInUse(0));
    window.workspace().undoStack().undo();
    window.workspace().undoStack().undo();
    QVERIFY(window.workspace().settings() == before);

    window.workspace().edit({}, [](Settings& settings) { ++settings.data.splitSeed; });
    QCOMPARE(table.rowCount(), 0);
  }

  void stopKeepsTheBestSoFar() {
    Window window;
    openTable(window, 500);
    connect(&window.advisor(), &Advisor::changed, &window, [&] {
      if (window.advisor().board().winner() != nullptr) window.advisor().stop();
    });
    window.trigger("Find the best model");
    QTRY_VERIFY_WITH_TIMEOUT(
        window.advisor().board().winner() != nullptr && window.advisor().isInUse(0),
        Window::kPatience);
    VERIFY_CONTAINS(window.find<QLabel>("verdict").text(), "Stopped early");
  }

  void barsShowLearnedScalesAndADragIsOneStep() {
    Window window;
    openTable(window, 80);
    window.click("learn-scales");
    QVERIFY(window.reach());
    auto& bars = window.find<FactorBars>("scale-bars");
    QCOMPARE(bars.factors().at(0), 1.0);
    VERIFY_BELOW(bars.factors().at(1), 0.1);

    const int y = bars.barHeight() * 3 / 2;
    QTest::mousePress(&bars, Qt::LeftButton, {}, {bars.width() * 2 / 3, y});
    QCOMPARE_GT(factorsIn(window).at(1), 0.1);
    QTest::mouseMove(&bars, {0, y});
    QTest::mouseRelease(&bars, Qt::LeftButton, {}, {0, y});
    QCOMPARE(factorsIn(window).at(1), 0.0);
    QVERIFY(window.reach());
    QVERIFY(window.result().settings.data.inputScales.factors == factorsIn(window));
    window.workspace().undoStack().undo();
    QVERIFY(window.workspace().settings().data.inputScales.toBeLearned);
  }

  void factorsFollowTheirColumns() {
    Window window;
    openTable(window, 30);
    window.workspace().edit(
        {}, [](Settings& settings) { fields::kInputScales.set(settings, "2,0.5,0.25"); });
    window.loader().apply({"Leave it out", "ignore", "noise"});
    QVERIFY(window.reach());
    QCOMPARE(factorsIn(window), (std::vector<double>{2, 0.25}));
    window.choose("predict", "x");
    QVERIFY(window.reach());
    QVERIFY(factorsIn(window).empty());
  }
};

BOCHNER_SUITE(LeaderboardTest)

}  // namespace bochner::test

#include "leaderboard_test.moc"
