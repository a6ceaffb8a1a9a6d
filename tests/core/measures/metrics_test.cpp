#include "core/base/random.h"
#include "core/explain/threshold_explanation.h"
#include "core/measures/judging.h"
#include "tests/support/data.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class MetricsTest : public QObject {
  Q_OBJECT

  const QJsonObject reference_ = readReference("explanations.json");
  const QJsonValue twoClasses_ = reference_["measures"][1];

  static Outcome outcomeWith(Index classes) {
    Outcome outcome{"y", classes > 0 ? Task::Classification : Task::Regression};
    outcome.classes.resize(classes);
    return outcome;
  }

  Predictions predictionsOf(const QJsonValue& given) const {
    const Outcome outcome = outcomeWith(given["classes"].toInt());
    if (outcome.classes.empty()) return {matrixOf(given["scores"]), outcome};
    return {matrixOf(given["scores"]), outcome,
            Calibration{reference_["slope"].toDouble(), RowVector::Zero(outcome.outputs())}};
  }

  /// Classes that are drawn with these probabilities.
  static Vector drawnFrom(const Matrix& probabilities) {
    RandomStream random(Purpose::Probe, 7);
    return Vector::NullaryExpr(probabilities.rows(), [&](Index i) {
      Index drawn = 0;
      for (double u = random.uniform();
           drawn + 1 < probabilities.cols() && (u -= probabilities(i, drawn)) > 0;)
        ++drawn;
      return static_cast<double>(drawn);
    });
  }

 private slots:
  void scoresThatDifferByRoundingAreTied() {
    const Vector actual = Vector::LinSpaced(6, 0, 1).array().round();
    const Vector scores = 0.3 + 1e-15 * Vector::LinSpaced(6, 0, 5).array();
    QCOMPARE(OperatingPoints(scores, actual, 1, 2).area(), 0.5);
  }

  void everyMeasureIsScikitLearns() {
    QCOMPARE(reference_["measures"].toArray().size(), 3);
    for (const QJsonValue given : reference_["measures"].toArray()) {
      const Predictions predicted = predictionsOf(given);
      const Vector actual = matrixOf(given["actual"]);
      const Measures measures(predicted, actual, outcomeWith(given["classes"].toInt()));
      for (const Metric metric : kMetrics) {
        const QJsonValue expected = given[toQt(idOf(metric))];
        QCOMPARE(measures[metric].value.has_value(), expected.isDouble());
        if (!expected.isDouble()) continue;
        VERIFY_NEAR(measures[metric].value.value(), expected.toDouble(), 1e-12);
        if (metric != Metric::Error)
          VERIFY_NEAR(flipped(metric, rowLosses(metric, predicted, actual).mean()),
                      expected.toDouble(), 1e-12);
      }
    }
  }

  void theCurvesAreScikitLearns() {
    const ProbabilityCurves curves(predictionsOf(twoClasses_).probabilities.col(1),
                                   matrixOf(twoClasses_["actual"]), 1, 2);
    const OperatingPoints& points = curves.points;
    const Matrix roc = matrixOf(twoClasses_["roc"]);
    const Matrix precisions = matrixOf(twoClasses_["precision-recall"]);
    QCOMPARE(points.size(), roc.rows());
    for (Index k = 1; k < points.size(); ++k) {
      VERIFY_BELOW(
          largestDifference(RowVector{{points.falseAlarmRate(k), points.recall(k)}}, roc.row(k)),
          1e-12);
      VERIFY_BELOW(largestDifference(RowVector{{points.recall(k), points.precision(k)}},
                                     precisions.row(k - 1)),
                   1e-12);
      QCOMPARE(points.at(plainThreshold(points, k, 0)), k);
    }
    VERIFY_NEAR(points.averagePrecision(), twoClasses_["average precision"].toDouble(), 1e-12);
    const Matrix reliability = matrixOf(twoClasses_["reliability"]);
    QCOMPARE(std::ssize(curves.reliability), reliability.rows());
    for (Index k = 0; const Point point : curves.reliability)
      VERIFY_BELOW(largestDifference(RowVector{{point.x, point.y}}, reliability.row(k++)), 1e-12);
  }

  void undefinedMeasuresSayWhy() {
    const Matrix scores = Vector{{-1, 0.5, 2}};
    for (const auto& [classes, metric] : {std::pair(2, Metric::Auc), {0, Metric::R2}}) {
      const Outcome outcome = outcomeWith(classes);
      const Measurement found = measurementOf(metric, {scores, outcome}, Vector::Ones(3), outcome);
      QVERIFY(!found.value && !found.whyUndefined.empty());
      VERIFY_CONTAINS(messageOf<DataError>([&, by = metric] {
                        Judging{by}.lossOf({scores, outcome}, Vector::Ones(3), outcome);
                      }),
                      "undefined");
    }
  }

  void aLabelThatTrainingLacksIsAlwaysMissed() {
    const Outcome outcome = outcomeWith(2);
    const Measures measures({Vector{{-1, 1, 3}}, outcome, Calibration{1, RowVector::Zero(1)}},
                            Vector{{0, 1, 2}}, outcome);
    VERIFY_NEAR(measures[Metric::BalancedError].value.value(), 1.0 / 3, 1e-15);
    QCOMPARE(measures[Metric::Auc].value, 1.0);
    VERIFY_NEAR(measures[Metric::LogLoss].value.value(), std::log(1 + std::exp(-1)), 1e-15);
  }

  void aStraightCalibrationIsPlatts() {
    const Matrix scores = matrixOf(twoClasses_["scores"]);
    const Calibration found = calibrate(scores, matrixOf(twoClasses_["actual"]), Execution());
    QCOMPARE(found.bend, 0);
    VERIFY_BELOW(largestDifference(found.probabilities(scores), matrixOf(twoClasses_["platt"])),
                 1e-6);
  }

  void calibrationRecoversTheTrueProbabilities() {
    for (Calibration truth :
         {Calibration{3, RowVector{{1, -0.5, 0, 2}}}, Calibration{6, RowVector{{0}}, -4, 0}}) {
      const Matrix scores = randomMatrix(20'000, truth.biases.size(), 3);
      // A bend can be recovered only where calibration puts its knot.
      truth.knot = calibrate(scores, drawnFrom(truth.probabilities(scores)), Execution()).knot;
      const Matrix expected = truth.probabilities(scores);
      Calibration found = calibrate(scores, drawnFrom(expected), Execution());
      VERIFY_BELOW((found.probabilities(scores) - expected).cwiseAbs().mean(), 0.008);
      found.threshold = 0.3;
      QCOMPARE(predictions(found.shifted(scores), outcomeWith(expected.cols())),
               found.decide(found.probabilities(scores)));
      if (scores.cols() > 1) continue;
      for (const double probability : {0.1, 0.8})
        VERIFY_NEAR(found.probabilities(Vector{{found.scoreAt(probability)}})(0, 1), probability,
                    1e-12);
    }
  }

  void scoresThatMisleadGiveEachClassItsShare() {
    const Vector classes = (Vector::LinSpaced(400, 0, 1).array() > 0.75).cast<double>();
    for (const Vector& scores : {Vector(-classes), Vector(Vector::Constant(400, 0.3))}) {
      const Calibration found = calibrate(scores, classes, Execution());
      QCOMPARE_GT(found.slope, 0);
      VERIFY_BELOW((found.probabilities(scores).col(1).array() - 0.25).abs().maxCoeff(), 0.005);
    }
  }

  void classesThatDoNotOverlapAreNotCertain() {
    const Vector classes = (Vector::LinSpaced(20, 0, 1).array() > 0.5).cast<double>();
    VERIFY_NEAR(calibrate(classes, classes, Execution()).probabilities(classes)(19, 1), 11.0 / 12,
                1e-6);
  }
};

BOCHNER_SUITE(MetricsTest)

}  // namespace bochner::test

#include "metrics_test.moc"
