#include <QSignalSpy>

#include "tests/support/data.h"
#include "tests/support/dialogs.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"

namespace bochner::test {

/// What a user can do in the middle of a fit.
class InterruptionTest : public QObject {
  Q_OBJECT

  static constexpr Index kSlowDraws = 3'000'000;

  /// Starts a fit of 2·10¹⁴ operations, which no test outlasts unless it is stopped, and returns
  /// once it is under way.
  static bool startSlowFit(Window& window) {
    if (!window.reach()) return false;
    const QSignalSpy progress(&window.trainer().runner(), &JobRunner::progressed);
    window.workspace().edit({}, [](Settings& settings) {
      settings.generated.points = 7000;
      settings.draws = kSlowDraws;
      settings.exactRows = 1600;
    });
    window.trainer().train();
    return QTest::qWaitFor(
        [&] {
          return !progress.isEmpty() && progress.last()[0] == "Training Fourier" &&
                 progress.last()[1].toDouble() > 0;
        },
        Window::kPatience);
  }

  /// Counts results of the slow fit for as long as the window lives.
  static std::shared_ptr<int> countSlowResults(Window& window) {
    auto count = std::make_shared<int>(0);
    connect(&window.workspace(), &Workspace::resultChanged, &window, [count, &window] {
      const auto fits = window.workspace().resultAs<Fits>();
      if (fits && fits->settings.draws == kSlowDraws && fits->data->name == "Two moons") ++*count;
    });
    return count;
  }

 private slots:
  void changeSettings() {
    Window window;
    const auto slowResults = countSlowResults(window);
    QVERIFY(startSlowFit(window));
    window.type("features", "7");
    QVERIFY(window.reach());
    QCOMPARE(window.figure("fourier-map").title, "Fourier, D = 7");
    QCOMPARE(*slowResults, 0);
  }

  void openAFile() {
    Window window;
    const auto slowResults = countSlowResults(window);
    QVERIFY(startSlowFit(window));
    window.loader().open(writeFile("line.csv", "t,y\n1,0.5\n2,1.5\n3,2.5\n4,3.5\n5,4.5\n"));
    QTRY_VERIFY_WITH_TIMEOUT(window.workspace().document().source.dataset(), Window::kPatience);
    // Only the next job can report progress now.
    QVERIFY(QSignalSpy(&window.trainer().runner(), &JobRunner::progressed).wait(Window::kPatience));
    window.type("features", "7");
    QVERIFY(window.reach());
    QCOMPARE(window.figure("exact-map").x.label, "t");
    QCOMPARE(*slowResults, 0);
  }

  void cancelAndGoOn() {
    Window window;
    QVERIFY(startSlowFit(window));
    QTRY_VERIFY_WITH_TIMEOUT(window.find<QPushButton>("Cancel").isVisible(), Window::kPatience);
    window.click("Cancel");
    QCOMPARE(window.find<QLabel>("state").text(), "Cancelled");
    QCOMPARE(window.figure("fourier-map").title, "Fourier, D = 64");
    QVERIFY(window.plot("fourier-map").isStale());

    window.click("status-train");
    QCOMPARE(window.trainer().state(), Trainer::State::Working);
    window.workspace().undoStack().undo();
    QVERIFY(window.reach());
    QVERIFY(!window.plot("fourier-map").isStale());
  }

  void quit() {
    auto window = std::make_unique<Window>();
    QVERIFY(startSlowFit(*window));
    const std::weak_ptr<const PreparedData> data = window->result().data;
    const test::Answers answers({test::press("Discard")});
    window->close();
    QTRY_VERIFY(!window->isVisible());
    // This waits for the worker, so a fit that went on would end in the test's time-out.
    window.reset();
    QCoreApplication::processEvents();
    QVERIFY(data.expired());
  }
};

BOCHNER_SUITE(InterruptionTest)

}  // namespace bochner::test

#include "interruption_test.moc"
