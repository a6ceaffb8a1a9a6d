#include <atomic>
#include <numeric>
#include <thread>

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/settings/fields.h"
#include "core/solvers/kernel_machine.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class PoolTest : public QObject {
  Q_OBJECT

 private slots:
  void eachTaskRunsOnceWithSeveralCallers() {
    constexpr int kThreads = 4;
    constexpr Index kTasks = 500;
    std::array<std::array<Index, kThreads>, 3> sums{};
    {
      std::vector<std::jthread> callers;
      callers.reserve(sums.size());
      for (auto& byWorker : sums) {
        callers.emplace_back([&byWorker] {
          for (int round = 0; round < 20; ++round) {
            Execution().withThreads(kThreads).forEach(
                kTasks, [&](Index task, int worker) { byWorker.at(worker) += task; });
          }
        });
      }
    }
    for (const auto& byWorker : sums) {
      QCOMPARE(std::accumulate(byWorker.begin(), byWorker.end(), Index{0}),
               20 * kTasks * (kTasks - 1) / 2);
    }
  }

  void aTasksExceptionReachesTheCaller() {
    const auto failing = [](Index task, int) {
      if (task == 37) throw DataError("task 37");
    };
    QCOMPARE(messageOf<DataError>([&] { Execution().withThreads(3).forEach(100, failing); }),
             "task 37");
  }

  void noTaskStartsAfterAStop() {
    std::stop_source stop;
    std::atomic<int> started = 0;
    const auto task = [&](Index, int) {
      ++started;
      stop.request_stop();
    };
    QVERIFY_THROWS_EXCEPTION(Cancelled,
                             Execution(stop.get_token()).withThreads(3).forEach(1000, task));
    QCOMPARE_LE(started.load(), 3);
  }

  void aStopWakesAPausedThreadEveryTime() {
    constexpr int kRounds = 2000;
    int stopped = 0;
    for (int round = 0; round < kRounds; ++round) {
      std::atomic<bool> started = false;
      const std::jthread paused([&](const std::stop_token& stop) {
        started = true;
        try {
          Execution(stop).pause(1e6);
        } catch (const Cancelled&) {
          ++stopped;
        }
      });
      while (!started) std::this_thread::yield();
    }
    QCOMPARE(stopped, kRounds);
  }

  void aStopEndsLibsvmsProcessAndTheCoreSet() {
    // With so large a C on noisy rows, neither would end within the test's time-out.
    for (const Learner* machine : {&kSvm, &kCvm}) {
      Document document{{findGenerator("moons")}, {}};
      document.settings.methods = {&methodOf(*machine)};
      document.settings.generated = {200'000, 1.0};
      document.settings.cost = 1e6;
      std::stop_source stop;
      const Execution execution(stop.get_token(), [&](const Progress& progress) {
        if (progress.activity.starts_with("Training") && progress.fraction > 0) stop.request_stop();
      });
      QVERIFY_THROWS_EXCEPTION(Cancelled, train(document, execution));
#ifndef _WIN32
      QCOMPARE(waitpid(-1, nullptr, WNOHANG), -1);  // No child is left.
#endif
    }
  }

  void stagesStoppedAnywhereGoOnToTheSameResult() {
    Document document{{findGenerator("blobs")}, everyRidge()};
    document.settings.generated.points = 600;
    document.settings.draws = 40;
    document.settings.threads = 3;
    const Fits expected = train(document);

    Stages stages;
    std::optional<Fits> result;
    int stops = 0;
    for (; !result; ++stops) {
      std::stop_source stop;
      std::atomic<int> reports = 0;
      try {
        result = train(document, stages, Execution(stop.get_token(), [&](const Progress&) {
                         if (++reports > stops) stop.request_stop();
                       }));
      } catch (const Cancelled&) {
      }
    }
    QCOMPARE_GT(stops, 5);
    for (const Method* method : document.settings.methods) {
      VERIFY_BELOW(largestDifference(testScores(*result, *method), testScores(expected, *method)),
                   1e-10);
    }
  }
};

BOCHNER_SUITE(PoolTest)

}  // namespace bochner::test

#include "pool_test.moc"
