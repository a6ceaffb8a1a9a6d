#include "ui/state/job_runner.h"

#include <QSignalSpy>
#include <latch>

#include "core/base/errors.h"
#include "tests/support/suite.h"

namespace bochner::test {

class JobRunnerTest : public QObject {
  Q_OBJECT

  using Channel = JobRunner::Channel;
  static constexpr double kForever = 1e6;

 private slots:
  void theLatestRequestWins() {
    std::latch started(1);
    std::vector<int> delivered;
    JobRunner runner;
    const QSignalSpy failures(&runner, &JobRunner::failed);
    const QSignalSpy progress(&runner, &JobRunner::progressed);
    runner.submit([&](const Channel& channel) {
      channel.post([&] { delivered.push_back(0); });
      channel.execution().during("old").report(0.5);
      started.count_down();
      try {
        channel.execution().pause(kForever);
      } catch (const Cancelled&) {
        throw DataError("an old failure");
      }
    });
    started.wait();
    for (int i = 1; i <= 50; ++i) {
      runner.submit(
          [&, i](const Channel& channel) { channel.post([&, i] { delivered.push_back(i); }); });
    }
    QTRY_VERIFY_WITH_TIMEOUT(!runner.busy(), 60'000);
    QCOMPARE(delivered, std::vector{50});
    QCOMPARE(failures.count(), 0);
    QCOMPARE(progress.count(), 0);
  }

  void aDragLetsTheRunningJobShowItsResult() {
    std::latch started(1);
    std::latch replaced(1);
    std::vector<int> delivered;
    JobRunner runner;
    runner.submit([&](const Channel& channel) {
      started.count_down();
      replaced.wait();
      channel.execution().checkStop();
      channel.post([&] { delivered.push_back(1); });
      channel.yield();
      channel.execution().checkStop();
      channel.post([&] { delivered.push_back(-1); });
    });
    started.wait();
    runner.submit([&](const Channel& channel) { channel.post([&] { delivered.push_back(2); }); },
                  JobRunner::Handover::AfterShortJob);
    QSignalSpy finished(&runner, &JobRunner::finished);
    replaced.count_down();
    QTRY_VERIFY_WITH_TIMEOUT(!runner.busy(), 60'000);
    QCOMPARE(delivered, (std::vector{1, 2}));
    QCOMPARE(finished.count(), 1);
  }

  void aDragDoesNotWaitForALongJob() {
    std::latch started(1);
    JobRunner runner;
    runner.submit([&](const Channel& channel) {
      started.count_down();
      channel.execution().pause(kForever);
    });
    started.wait();
    runner.submit([](const Channel&) {}, JobRunner::Handover::AfterShortJob);
    QTRY_VERIFY_WITH_TIMEOUT(!runner.busy(), 60'000);
  }

  void aFailureIsReportedAndTheRunnerGoesOn() {
    JobRunner runner;
    QSignalSpy failures(&runner, &JobRunner::failed);
    QSignalSpy finished(&runner, &JobRunner::finished);
    runner.submit([](const Channel&) { throw DataError("the cause"); });
    QVERIFY(failures.wait(60'000));
    QCOMPARE(failures[0][0].toString(), "the cause");
    runner.submit([](const Channel&) {});
    QVERIFY(finished.wait(60'000));
  }
};

BOCHNER_SUITE(JobRunnerTest)

}  // namespace bochner::test

#include "job_runner_test.moc"
