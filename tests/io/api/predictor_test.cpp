#include "core/api/bochner/predictor.h"

#include <QDir>

#include <cblas.h>
#include <pthread.h>

#include "core/io/models/model_file.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"
#include "tests/support/data.h"
#include "tests/support/files.h"

namespace bochner::test {

class PredictorTest : public QObject {
  Q_OBJECT

  const Matrix inputs_ = randomMatrix(1500, 1, 1);
  const Vector outputs_ = (4 * inputs_.array()).sin();

  Predictor fit(Index count, const TrainingOptions& options, const RunOptions& run = {}) const {
    return Predictor::regression(std::span(inputs_.data(), count),
                                 std::span(outputs_.data(), count), options, run);
  }

  static qsizetype threadsAlive() { return QDir("/proc/self/task").entryList().size(); }

 private slots:
  void theOptionsCanSayEverySetting() {
    const std::span rows(inputs_.data(), 60);
    const auto verify = [&](const TrainingOptions& options, Settings settings) {
      settings.data.testFraction = 0;
      const Fits run = train({sourceOf(inputs_.topRows(60), outputs_.head(60)), settings});
      const Matrix scores = run.trained[0].fit->model.scores(run.data->train.inputs, Execution());
      VERIFY_NEAR(fit(60, options).predict(rows).at(run.data->train.sourceRows[0]), scores(0),
                  1e-9);
    };
    Settings settings;
    for (const Method& method : allMethods()) {
      settings.methods = {&method};
      settings.kernel = *firstKernelFor({&method});
      verify({.method = std::string(method.id)}, settings);
    }
    settings = {};
    fields::kKernel.set(settings, "wave(period=2) + linear");
    settings.solver = Solver::Iterative;
    verify({.settings = {{"kernel", "wave + linear"}, {"1.period", "2"}, {"solver", "iterative"}}},
           settings);

    VERIFY_CONTAINS(messageOf<std::runtime_error>([&] {
                      fit(60, {.settings = {{"ridge", "1"}}});
                    }),
                    "“ridge” is not a setting");
    VERIFY_CONTAINS(messageOf<std::runtime_error>([&] { fit(60, {}, {.threads = 1000}); }),
                    "threads is 1000");
  }

  void itTrainsWithProbabilities() {
    std::vector<std::string> labels;
    for (const double x : inputs_.col(0).head(100)) labels.emplace_back(x > 0 ? "up" : "down");
    const Predictor model = Predictor::classification(std::span(inputs_.data(), 100), labels,
                                                      {.settings = {{"probabilities", "true"}}});
    QCOMPARE_GT(model.probabilities(std::array{0.6}).at(1), 0.9);
  }

  void theSummarySaysWhichRowsWereUsed() {
    const FitSummary all = fit(200, {.method = "exact"}).summary();
    QVERIFY(all.rowsUsed == 200 && all.converged && all.warnings.empty() && all.solveSeconds > 0);
    const FitSummary some =
        fit(200, {.method = "exact", .settings = {{"exact-rows", "50"}}}).summary();
    QVERIFY(some.rowsGiven == 200 && some.rowsUsed == 50);
    VERIFY_CONTAINS(toQt(some.warnings.at(0)), "50 of 200");
  }

  void itSaysWhenFloat32WillNotDo() {
    const Vector times = 1.7e9 + 100 * inputs_.topRows(50).array();
    QVERIFY(Predictor::regression(std::span(times.data(), 50), std::span(outputs_.data(), 50))
                .needsDoubleInput());
    QVERIFY(!fit(50, {}).needsDoubleInput());
  }

  void itReportsProgressAndCanBeCancelled() {
    for (const char* method : {"fourier", "exact", "svm"}) {
      std::stop_source stop;
      const auto stopMidway = [&](const std::string& activity, double fraction) {
        if (activity.starts_with("Training") && fraction > 0) stop.request_stop();
      };
      QVERIFY_THROWS_EXCEPTION(Predictor::Cancelled,
                               fit(1500, {.method = method}, {2, stop.get_token(), stopMidway}));
    }
  }

  void itLeavesItsHostAsItWas() {
    static int forks = 0;
#ifndef _WIN32
    pthread_atfork([] { ++forks; }, nullptr, nullptr);
#endif
    openblas_set_num_threads(2);
    const int blasThreads = openblas_get_num_threads();
    const qsizetype threads = threadsAlive();
    for (const char* method : {"fourier", "binning", "svm"})
      fit(1500, {.method = method}, {.threads = 4})
          .predict(std::span(inputs_.data(), 1500), {.threads = 3});
    QCOMPARE(openblas_get_num_threads(), blasThreads);
    QTRY_COMPARE(threadsAlive(), threads);
    QCOMPARE(forks, 0);
  }

  void aNumberThatWasMissingInTrainingStaysSo() {
    Settings settings;
    settings.data.testFraction = 0;
    const DataOrigin file = inMemory("x,y\n1,0.5\n2,1.5\n-9999,2\n3,2.5\n4,3.5\n5,4.5\n");
    const Fits fits = train({readData({file}), settings}, Execution());
    const QByteArray bytes =
        QByteArray::fromStdString(packModel(savedModelOf(fits, fits.trained[0])));
    const Predictor model = Predictor::load(writeFile("marked.bochner-model", bytes).toStdString());
    QCOMPARE(model.predict(std::array{-9999.0}), model.predict(std::array{3.0}));
  }

  void ranksAndLearnedScalesSurviveSaving() {
    const Matrix byRow = randomMatrix(2, 100, 1);
    const Vector targets = (4 * byRow.row(1).array()).sin();
    const std::span rows(byRow.data(), 200);
    const Predictor fitted =
        Predictor::regression(rows, std::span(targets.data(), 100),
                              {.scaling = "rank", .settings = {{"input-scales", "learn"}}});
    const std::string path = writeFile("ranked.bochner-model", "").toStdString();
    fitted.save(path);
    const Predictor loaded = Predictor::load(path);
    QCOMPARE(loaded.predict(rows), fitted.predict(rows));
    VERIFY_BELOW(loaded.summary().inputScales.at(0), 0.2);
    VERIFY_CONTAINS(messageOf<std::runtime_error>([&] {
                      fit(60, {.settings = {{"input-scales", "1,2"}}});
                    }),
                    "input-scales has 2 numbers");
  }
};

BOCHNER_SUITE(PredictorTest)

}  // namespace bochner::test

#include "predictor_test.moc"
