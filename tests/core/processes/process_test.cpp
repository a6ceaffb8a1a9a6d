#include <numbers>

#include "core/analyses/fits.h"
#include "core/features/family_table.h"
#include "core/figures/leaderboard_text.h"
#include "core/processes/descent.h"
#include "core/processes/function_samples.h"
#include "core/processes/periodogram.h"
#include "core/search/evidence_tuning.h"
#include "core/search/search.h"
#include "core/settings/kernel_text.h"
#include "core/validation/validator.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ProcessTest : public QObject {
  Q_OBJECT

  /// A rising line with a lopsided season of period 3, at 12 rows to a season.
  static Document series(Index rows, const char* kernel = "gaussian") {
    const Vector times = Vector::LinSpaced(rows, 100, 100 + 0.25 * static_cast<double>(rows - 1));
    const Eigen::ArrayXd angles = 2 * std::numbers::pi / 3 * times;
    Document document{
        sourceOf(times, 0.5 * times.array() + angles.sin() + 1.2 * (2 * angles).cos() +
                            0.1 * randomMatrix(rows, 1, 1).array()),
        {}};
    document.settings.kernel = parseKernel(kernel);
    document.settings.data.split = SplitKind::Last;
    document.settings.data.scaling = &kNoScaling;
    document.settings.methods = {&exactMethod()};
    return document;
  }

 private slots:
  void evidenceMeanAndDeviationAreScikitLearns() {
    const QJsonObject reference = readReference("processes.json");
    const Matrix table = matrixOf(reference["rows"]);
    QCOMPARE(reference["cases"].toArray().size(), 6);
    for (const QJsonValue each : reference["cases"].toArray()) {
      Document document{sourceOf(table.col(0), table.col(1)), {}};
      document.settings.kernel = parseKernel(each["kernel"].toString().toStdString());
      document.settings.lambda = reference["lambda"].toDouble();
      document.settings.methods = {&exactMethod()};
      document.settings.data = {.testFraction = 0, .scaling = &kNoScaling};
      const Fits run = train(document);
      const Fit& fit = *run.trained[0].fit;
      const Matrix points = matrixOf(reference["points"]).array() -
                            run.data->schema->encoder.inputs()[0].transform.shift;
      const Deviations deviations = deviationsOf(posteriorOf(run.keyOf(exactMethod()), Execution()),
                                                 fit.model.map, Execution());
      VERIFY_NEAR(fit.evidence.value().logarithm(), each["log_evidence"].toDouble(), 1e-8);
      VERIFY_BELOW(largestDifference(fit.model.scores(points, Execution()),
                                     matrixOf(each["posterior"]).col(0)),
                   1e-9);
      VERIFY_BELOW(
          largestDifference(deviations(points, Execution()), matrixOf(each["posterior"]).col(1)),
          1e-9);
    }
  }

  void samplesHaveTheCovarianceOfTheirProcess() {
    constexpr Index kCount = 6000;
    const Matrix rows = randomMatrix(15, 1, 2);
    const Matrix points = Vector::LinSpaced(6, -2, 1);
    const Kernel kernel = parseKernel("laplacian + hat(length-scale=2, amplitude=0.5)");
    const Matrix prior = kernel(points, points);
    const Matrix posterior =
        prior - kernel(points, rows) * solved(kernel(rows, rows) + 0.2 * Matrix::Identity(15, 15),
                                              kernel(rows, points));
    for (const Family* family : {static_cast<const Family*>(nullptr), &kQuasi, &kBinning}) {
      const Process process{family, {kernel, 1024}, rows, 0.2};
      const Matrix before =
          priorSamples(process, points, family != nullptr ? kCount / 4 : kCount, Execution());
      const Matrix after = posteriorSamples(process, points, before.cols(), Execution());
      // Four standard errors of the largest entry, from the samples and from the draws.
      const double limit = 4 * 1.25 *
                           std::sqrt(2.0 / static_cast<double>(before.cols()) +
                                     (family != nullptr ? 1.0 / 1024 : 0));
      VERIFY_BELOW(largestDifference(before * before.transpose() / before.cols(), prior), limit);
      const Eigen::ArrayXd ratios =
          after.rowwise().squaredNorm().array() / after.cols() / posterior.diagonal().array();
      VERIFY_BELOW((ratios - 1).abs().maxCoeff(), limit);
    }
  }

  void samplesMoveSmoothlyWithTheLength() {
    const Matrix points = Vector::LinSpaced(200, -2, 2);
    for (const Family* family : {static_cast<const Family*>(nullptr), &kFourier}) {
      const auto at = [&](double length) {
        return priorSamples({family, {{shapeOf("gaussian"), length}, 64}, points}, points, 3,
                            Execution());
      };
      VERIFY_BELOW(largestDifference(at(0.5), at(0.505)), 0.2);
    }
  }

  void thePeriodogramFindsTheFundamentalAndNothingInNoise() {
    const Setup setup = setupOf(series(200));
    const Examples& rows = setup.data->train;
    const Periodogram found(rows.inputs.dense(), rows.targets, Execution());
    VERIFY_NEAR(found.periods().at(0), 3, 0.02);
    const Periodogram flat(rows.inputs.dense(), randomMatrix(rows.rows(), 1, 5), Execution());
    QVERIFY(flat.periods().empty());
    VERIFY_NEAR(flat.density().sum() * flat.frequencies()(0), 1, 0.3);
  }

  void theEvidenceEndsOnAPeakAndKeepsWhatIsHeld() {
    const Document document = series(120, "gaussian + periodic(length-scale=0.9)");
    const EvidenceTuning tuning = tuneByEvidence(document, {{"2.length-scale"}}, Execution());
    const Kernel& kernel = tuning.settings.kernel;
    VERIFY_NEAR(kernel.parameter("period").value(), 3, 0.005);
    QCOMPARE(kernel.parameter("2.length-scale"), 0.9);
    for (const char* key : {"1.length-scale", "2.amplitude", "2.period"}) {
      for (const double factor : {0.9, 1.1}) {
        Settings moved = tuning.settings;
        moved.kernel.setParameter(key, factor * kernel.parameter(key).value());
        VERIFY_BELOW(train({document.source, moved}).trained[0].fit->evidence.value().logarithm(),
                     tuning.evidence.logarithm());
      }
    }
    // Uniform noise of half-width 0.1.
    VERIFY_NEAR(tuning.evidence.signal() * std::sqrt(tuning.settings.lambda), 0.1 / std::sqrt(3),
                0.015);
  }

  void theEvidenceOfTinyTargetsIsFinite() {
    const Matrix rows = randomMatrix(40, 2, 1);
    const auto evidenceAt = [&](double size, const Method& method) {
      Settings settings;
      settings.draws = 8;
      const Setup run = setupOf({sourceOf(rows, size * smoothTarget(rows)), settings});
      return fitFromScratch(run.keyOf(method), Execution()).evidence.value();
    };
    // A density is divided by the unit of each of the 32 training values.
    for (const Method* method : Settings().methods)
      VERIFY_NEAR(evidenceAt(1e-200, *method).logarithm(),
                  evidenceAt(1, *method).logarithm() - 32 * std::log(1e-200), 1e-6);
  }

  void theEvidenceTunesTheMethodThatIsGiven() {
    const Vector x = Vector::LinSpaced(120, 0, 1);
    Document document{sourceOf(x, (44 * x.array()).sin()), {}};
    QCOMPARE(tuneByEvidence(document, {}, Execution()).method, &exactMethod());
    document.settings.methods.resize(1);
    const EvidenceTuning tuning = tuneByEvidence(document, {}, Execution());
    const Fit fit = *train({document.source, tuning.settings}).trained[0].fit;
    VERIFY_NEAR(fit.evidence.value().logarithm(), tuning.evidence.logarithm(), 0.01);
    VERIFY_BELOW(fit.testError.value(), 0.01);
  }

  void aPeriodIsAlsoGivenInTheInputsOwnUnits() {
    const Vector x = Vector::LinSpaced(140, 0, 30);
    Document document{sourceOf(x, (2 * std::numbers::pi / 4.7 * x.array()).sin().matrix() +
                                      0.01 * randomMatrix(140, 1, 1)),
                      {}};
    fields::kKernel.set(document.settings, "periodic");
    VERIFY_CONTAINS(toQt(tuneByEvidence(document, {}, Execution()).describe()),
                    "the period is 4.7");
  }

  void aDescentPassesOnWhatItsLossThrows() {
    const auto loss = [](const Vector&, Vector&) -> double { throw std::out_of_range("a bug"); };
    QVERIFY_THROWS_EXCEPTION(std::out_of_range, descend(loss, Vector::Zero(1), -Vector::Ones(1),
                                                        Vector::Ones(1), 5, Execution()));
  }

  void validationOfASeriesLooksOnlyForward() {
    const Setup setup = setupOf(series(100));
    const PreparedData& data = *setup.data;
    VERIFY_BELOW(data.train.inputs.dense().maxCoeff(), data.test.inputs.dense().minCoeff());
    const FoldPlan plan = planFolds(data);
    const Vector times = data.train.inputs.dense();
    QCOMPARE(plan.allHeldOut().size(), 16);
    VERIFY_BELOW(times(plan.trainingRows(0, 80)).maxCoeff(), times(plan.heldOut[0]).minCoeff());
  }

  void theSearchForecastsASeason() {
    const Document document = series(150);
    const Leaderboard board =
        search({document.source, document.settings, {}, budgetOf(Effort::Quick)}, Execution());
    VERIFY_NEAR(board.winner()->settings.kernel.parameter("period").value(), 3, 0.005);
    VERIFY_BELOW(
        train({document.source, board.winner()->settings}).trained[0].fit->testError.value(), 0.15);
  }

  /// Under two cycles of the year are there to learn from, which is too few for a periodogram.
  void theSearchFindsAWeekAndAYearTogether() {
    constexpr Index kRows = 420;
    constexpr double kNoise = 0.1;
    const Eigen::ArrayXd days = Eigen::ArrayXd::LinSpaced(kRows, 0, 2 * (kRows - 1));
    const Eigen::ArrayXd turns = 2 * std::numbers::pi * days;
    Dataset data = *sourceOf((2020 + days / 365.2425).matrix(),
                             ((turns / 7).sin() + 2 * (turns / 365.2425).cos() +
                              kNoise * randomMatrix(kRows, 1, 1).array())
                                 .matrix())
                        .dataset();
    data.inputs[0].dates = true;
    Document document = series(10);
    document.source = {LoadedRows{std::make_shared<Dataset>(data)}};
    const Leaderboard board =
        search({document.source, document.settings, {}, budgetOf(Effort::Quick)}, Execution());
    VERIFY_BELOW(
        train({document.source, board.winner()->settings}).trained[0].fit->testError.value(),
        1.5 * kNoise);
    VERIFY_CONTAINS(toQt(leaderboardTable(board).at(1).at(2)), "periodic 1 week + periodic 1 year");
  }
};

BOCHNER_SUITE(ProcessTest)

}  // namespace bochner::test

#include "process_test.moc"
