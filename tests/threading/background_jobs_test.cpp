#include <QSignalSpy>

#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "ui/state/advisor.h"
#include "ui/state/loader.h"
#include "ui/state/trainer.h"

namespace bochner::test {

/// The window's jobs beside each other and beside edits, with no widgets, so that the thread
/// sanitizer need not build any.
class BackgroundJobsTest : public QObject {
  Q_OBJECT

  static constexpr int kPatience = 600'000;

  /// Starts a fit of 2·10¹⁴ operations, which no test outlasts unless it is stopped, and returns
  /// once it is under way.
  static bool startSlowFit(Workspace& workspace, Trainer& trainer) {
    const QSignalSpy progress(&trainer.runner(), &JobRunner::progressed);
    workspace.edit({}, [](Settings& settings) {
      settings.generated.points = 7000;
      settings.draws = 3'000'000;
      settings.exactRows = 1600;
    });
    trainer.train();
    return QTest::qWaitFor(
        [&] { return !progress.isEmpty() && progress.last()[0] == "Training Fourier"; }, kPatience);
  }

  static bool catchesUp(const Trainer& trainer) {
    return QTest::qWaitFor([&] { return trainer.state() == Trainer::State::UpToDate; }, kPatience);
  }

 private slots:
  void aFileAndAnEditReplaceASlowFit() {
    Workspace workspace;
    Trainer trainer(workspace);
    Loader loader(workspace);
    QVERIFY(startSlowFit(workspace, trainer));
    loader.open(writeFile("line.csv", "t,y\n1,0.5\n2,1.5\n3,2.5\n4,3.5\n5,4.5\n"));
    QTRY_VERIFY_WITH_TIMEOUT(workspace.document().source.dataset(), kPatience);
    workspace.edit({}, [](Settings& settings) { settings.draws = 7; });
    QVERIFY(catchesUp(trainer));
    QVERIFY(workspace.result()->settings.draws == 7 && workspace.result()->data->inputs() == 1);
  }

  void tuningRunsBesideTraining() {
    Workspace workspace;
    workspace.edit({}, [](Settings& settings) {
      settings.generated.points = 100;
      settings.draws = 8;
    });
    Trainer trainer(workspace);
    Advisor advisor(workspace, trainer);
    advisor.tune();
    QTRY_VERIFY_WITH_TIMEOUT(!advisor.runner().busy(), kPatience);
    QVERIFY(catchesUp(trainer));
    QCOMPARE(workspace.result()->settings.lengthScale, workspace.settings().lengthScale);
  }

  void cancellingAndQuittingEndASlowFit() {
    Workspace workspace;
    auto trainer = std::make_unique<Trainer>(workspace);
    QVERIFY(startSlowFit(workspace, *trainer));
    trainer->cancel();
    QCOMPARE(trainer->state(), Trainer::State::Cancelled);
    trainer->train();
    QCOMPARE(trainer->state(), Trainer::State::Working);
    // This waits for the worker, so a fit that went on would end in the test's time-out.
    trainer.reset();
  }
};

BOCHNER_SUITE(BackgroundJobsTest)

}  // namespace bochner::test

#include "background_jobs_test.moc"
