#include "core/experiments/sweep.h"
#include "core/features/family_table.h"
#include "core/search/recommendation.h"
#include "core/search/search.h"
#include "core/solvers/plain_ridge.h"
#include "core/validation/probabilities.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

/// Tuning, the search, sweeps, Recommend D and calibration must give one model the same out-of-fold
/// scores: those that ridge, written out plainly, gives for each fold.
class EveryPathTest : public QObject {
  Q_OBJECT

  struct OutOfFold {
    Matrix scores;
    Vector targets;
  };

  static OutOfFold plainly(const Setup& run, const Method& method) {
    const PreparedData& data = *run.data;
    const Matrix x = data.train.inputs.dense();
    const CentredTargets y = centredTargets(data.train.targets, data.outcome());
    const Matrix z = method.drawsFeatures()
                         ? featuresOf(*fitFromScratch(run.keyOf(method), Execution()).model.map, x)
                         : Matrix(run.settings.scaledKernel()(x, x).llt().matrixL());
    const FoldPlan plan = planFolds(data);
    Matrix scores(x.rows(), y.values.cols());
    for (int fold = 0; fold < plan.folds(); ++fold) {
      const std::vector<Index> training = plan.trainingRows(fold, plan.rows);
      const Matrix targets = y.values(training, Eigen::all);
      const RowVector mean = targets.colwise().mean();
      const Matrix weights =
          ridgeWeights(z(training, Eigen::all), targets.rowwise() - mean, run.settings.lambda);
      const RowVector offsets =
          data.outcome().task == Task::Regression || plan.forward ? y.means + mean : y.means;
      scores(plan.heldOut[fold], Eigen::all) =
          (z(plan.heldOut[fold], Eigen::all) * weights).rowwise() + offsets;
    }
    return {scores(plan.allHeldOut(), Eigen::all), data.train.targets(plan.allHeldOut())};
  }

  static Measures sweptOnce(const Document& document, const char* axis) {
    Measures measures;
    Stages stages;
    sweep({document.source, document.settings, {SweepAxis::parse(axis)}, 1, true}, stages,
          Execution(), [&](const SweepRun& run) {
            if (run.cell == 0) measures = run.errors.begin()->second.validation;
          });
    return measures;
  }

  static Document noiseWithLearnedScales() {
    Document document{sourceOf(randomMatrix(60, 30, 1), randomMatrix(60, 1, 2)), {}};
    document.settings.methods = {&exactMethod()};
    document.settings.data.inputScales.toBeLearned = true;
    return document;
  }

 private slots:
  void oneModelGetsTheSameScores_data() {
    QTest::addColumn<QString>("method");
    QTest::addColumn<bool>("classes");
    QTest::addColumn<bool>("forward");
    for (const char* method : {"fourier", "binning", "exact"}) {
      for (const bool classes : {false, true}) {
        for (const bool forward : {false, true})
          QTest::addRow("%s, classes %d, forward %d", method, classes, forward)
              << method << classes << forward;
      }
    }
  }

  void oneModelGetsTheSameScores() {
    QFETCH(QString, method);
    QFETCH(bool, classes);
    QFETCH(bool, forward);
    const Matrix rows = randomMatrix(150, 2, 1);
    const Vector values = smoothTarget(rows) + 0.5 * randomMatrix(150, 1, 2);
    const Vector thirds =
        (1.5 * (rows.col(0) + 0.5 * randomMatrix(150, 1, 3)).array() + 1.5).floor().min(2).max(0);
    const Vector targets = classes ? thirds : values;
    Document document{sourceOf(rows, targets), everyRidge()};
    Settings& settings = document.settings;
    fields::kMethods.set(settings, method.toStdString());
    settings.data.split = forward ? SplitKind::Last : SplitKind::Random;
    settings.draws = 12;
    settings.lengthScale = 1.5;
    settings.lambda = 0.3;
    // Unlike the share misclassified, the log loss moves with every score.
    settings.judging.metric = classes ? Metric::LogLoss : Metric::Error;
    const Setup run = setupOf(document);
    const Method& model = *settings.methods[0];
    const OutOfFold expected = plainly(run, model);
    const auto lossBy = [&](const Judging& judging) {
      return HeldOutLoss(expected.scores, expected.targets, run.data->outcome(), judging).error();
    };
    const double loss = lossBy(run.settings.judging);

    Budget quick = budgetOf(Effort::Quick);
    quick.forecastsTwice = false;
    const FieldSet everything(searchedFields().begin(), searchedFields().end());
    for (const SearchRequest& request :
         {tuningRequest(document, everything),
          SearchRequest{document.source, settings, everything, quick}})
      VERIFY_NEAR(search(request, Execution()).winner()->trial.value().loss.error(), loss, 1e-6);
    // A sweep of one penalty fits each fold, and a sweep of many follows a path.
    for (const char* axis : {"lambda=0.3", "lambda=0.3,1,2,3,4,5,6"})
      VERIFY_NEAR(sweptOnce(document, axis)[settings.judging.metric].value.value(), loss, 1e-6);
    if (!model.drawsFeatures()) {
      Settings withMap = settings;
      withMap.methods = {&methodOf(kFourier)};
      VERIFY_NEAR(recommendDraws(document.source, withMap, {.distance = 9}, Execution()).exactValue,
                  lossBy({}), 1e-6);
    }
    if (!classes) return;
    Stages stages;
    VERIFY_BELOW(largestDifference(
                     calibrationOf(run, model, stages, Execution())->probabilities(expected.scores),
                     calibrate(expected.scores, expected.targets, Execution())
                         .probabilities(expected.scores)),
                 1e-5);
  }

  // The targets are uniform on (−1, 1), so no model can have an RMSE under 1/√3.
  void scalesLearnedOnNoiseFlatterNoPath() {
    const double least = 0.9 / std::sqrt(3);
    Document document = noiseWithLearnedScales();
    QCOMPARE_GT(search(tuningRequest(document), Execution()).winner()->trial.value().loss.error(),
                least);
    QCOMPARE_GT(sweptOnce(document, "lambda=0.1")[Metric::Error].value.value(), least);
    document.settings.methods = {&methodOf(kFourier)};
    QCOMPARE_GT(
        recommendDraws(document.source, document.settings, {.distance = 9}, Execution()).exactValue,
        least);

    // The search's answer has numbers for its scales, which must not flatter a later sweep.
    document.settings.methods = {&exactMethod()};
    const SearchRequest request = tuningRequest(document, {&fields::kScaling});
    document.settings =
        Question(document, request.fieldsSet())
            .answered(document.settings, search(request, Execution()).winner()->settings);
    QCOMPARE_GT(sweptOnce(document, "lambda=0.1")[Metric::Error].value.value(), least);

    // The same numbers, when they are given as if no label had chosen them, do flatter.
    document.settings.data.inputScales.wereLearned = false;
    document.settings.lengthScale.reset();
    VERIFY_BELOW(sweptOnce(document, "lambda=0.1")[Metric::Error].value.value(), least);
  }

  void theOtherModelsGetOneFigureToo() {
    const Matrix rows = randomMatrix(90, 3, 1);
    const FieldSet everything(searchedFields().begin(), searchedFields().end());
    for (const auto& [method, scales] : {std::pair("nystroem", "equal"),
                                         {"svm", "equal"},
                                         {"exact", "1,0.5,0"},
                                         {"fourier", "learn"}}) {
      Document document{sourceOf(rows, smoothTarget(rows)), {}};
      fields::kMethods.set(document.settings, method);
      fields::kInputScales.set(document.settings, scales);
      document.settings.draws = 12;
      document.settings.exactRows = 50;
      const Candidate tuned = *search(tuningRequest(document, everything), Execution()).winner();
      VERIFY_NEAR(tuned.trial.value().loss.error(),
                  sweptOnce(document, "seed=0")[Metric::Error].value.value(), 1e-9);
      QVERIFY(tuned.settings.data.inputScales == setupOf(document).settings.data.inputScales);
    }
  }

  void rowsOfOneTimeAreOnOneSideOfAForwardFold() {
    const Vector days = Vector::LinSpaced(70, 0, 9.99).array().floor();
    Settings settings;
    fields::kOrderBy.set(settings, "x1");
    const Setup run = setupOf({sourceOf(days, randomMatrix(70, 1, 1)), settings});
    const FoldPlan plan = planFolds(*run.data);
    const Vector times = run.data->train.inputs.dense();
    VERIFY_BELOW(times(plan.trainingRows(0, plan.rows)).maxCoeff(),
                 times(plan.heldOut[0]).minCoeff());
  }

  void theNamesOfClassesMoveNoFold() {
    const Matrix rows = randomMatrix(83, 2, 1);
    const Vector classes = (1.5 * rows.col(0).array()).round().min(1).max(-1);
    Settings settings;
    settings.data.testFraction = 0;
    QVERIFY(planFolds(*setupOf({sourceOf(rows, classes), settings}).data).heldOut ==
            planFolds(*setupOf({sourceOf(rows, -classes), settings}).data).heldOut);
  }
};

BOCHNER_SUITE(EveryPathTest)

}  // namespace bochner::test

#include "every_path_test.moc"
