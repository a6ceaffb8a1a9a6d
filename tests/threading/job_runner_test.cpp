#include "ui/state/job_runner.h"

#include <QSignalSpy>
#include <semaphore>

#include "core/base/errors.h"
#include "tests/support/suite.h"

namespace bochner::test {

class JobRunnerTest : public QObject {
  Q_OBJECT

  using Channel = JobRunner::Channel;
  static constexpr double kForever = 1e6;

 private slots:
  void theLatestRequestWins() {
    std::binary_semaphore started(0);
    std::vector<int> delivered;
    JobRunner runner;
    const QSignalSpy failures(&runner, &JobRunner::failed);
    const QSignalSpy progress(&runner, &JobRunner::progressed);
    runner.submit([&](const Channel& channel) {
      channel.post([&] { delivered.push_back(0); });
      channel.execution().during("old").report(0.5);
      started.release();
      try {
        channel.execution().pause(kForever);
      } catch (const Cancelled&) {
        throw DataError("an old failure");
      }
    });
    started.acquire();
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
    std::binary_semaphore started(0);
    std::binary_semaphore replaced(0);
    std::vector<int> delivered;
    JobRunner runner;
    runner.submit([&](const Channel& channel) {
      started.release();
      replaced.acquire();
      channel.execution().checkStop();
      channel.post([&] { delivered.push_back(1); });
      channel.yield();
      channel.execution().checkStop();
      channel.post([&] { delivered.push_back(-1); });
    });
    started.acquire();
    runner.submit([&](const Channel& channel) { channel.post([&] { delivered.push_back(2); }); },
                  JobRunner::Handover::AfterShortJob);
    QSignalSpy finished(&runner, &JobRunner::finished);
    replaced.release();
    QTRY_VERIFY_WITH_TIMEOUT(!runner.busy(), 60'000);
    QCOMPARE(delivered, (std::vector{1, 2}));
    QCOMPARE(finished.count(), 1);
  }

  void aDragDoesNotWaitForALongJob() {
    std::binary_semaphore started(0);
    JobRunner runner;
    runner.submit([&](const Channel& channel) {
      started.release();
      channel.execution().pause(kForever);
    });
    started.acquire();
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
