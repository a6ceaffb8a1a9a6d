#include <numbers>

#include "core/analyses/doubts.h"
#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/features/wave_map.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/eigenpairs.h"
#include "core/solvers/learning_features.h"
#include "core/solvers/loss_solver.h"
#include "core/validation/probabilities.h"
#include "core/validation/validator.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/reference.h"
#include "tests/support/suite.h"

namespace bochner::test {

class LossesTest : public QObject {
  Q_OBJECT

  static Matrix scoresOf(const WeightedMap& model, const Matrix& rows) {
    return model.map->apply(rows, model.weights, Execution()).rowwise() + model.offsets;
  }

  static Matrix signsOf(const Vector& labels, Index classes) {
    return Matrix::NullaryExpr(labels.size(), classes == 2 ? 1 : classes, [&](Index i, Index c) {
      return nearestWhole(labels(i)) == (classes == 2 ? 1 : c) ? 1.0 : -1.0;
    });
  }

  static DrawnFeatures drawnOn(const Matrix& rows, const Family& family, Index draws) {
    return family.draw({&family == &kNeurons ? kRelu : kLaplacian, draws, 1}, rows, Execution());
  }

  /// The sum of the losses of two classes.
  static double totalLoss(Loss loss, const Matrix& scores, const Matrix& signs) {
    return scores.cwiseProduct(signs)
        .unaryExpr([loss](double margin) { return lossAt(loss, margin); })
        .sum();
  }

  const Matrix x_ = randomMatrix(50, 2, 1);
  const Matrix y_ = (x_.col(0).array() * x_.col(1).array() > 0).select(Vector::Ones(50), -1);

 private slots:
  /// 8 draws are held as they are, and 60 have more columns than rows. 0 stands for the exact
  /// kernel.
  void eachLossEqualsScikitLearns() {
    const QJsonObject reference = readReference("losses.json");
    const Matrix train = matrixOf(reference["train"]);
    QCOMPARE(reference["cases"].toArray().size(), 24);
    for (const QJsonValue given : reference["cases"].toArray()) {
      const Index draws = given["draws"].toInt();
      const Waves waves{matrixOf(reference["frequencies"]).leftCols(draws) / (2 * std::numbers::pi),
                        RowVector::Zero(draws)};
      const Basis basis =
          draws == 0
              ? Basis(kGaussian, train, Execution())
              : Basis(withDesign(std::make_shared<WaveMap>(WaveMap::Form::Pairs, waves), train),
                      train, Execution());
      const LossProblem problem{
          given["loss"] == "hinge" ? Loss::Hinge : Loss::Logistic,
          signsOf(matrixOf(reference["labels"][QString::number(given["classes"].toInt())]),
                  given["classes"].toInt()),
          given["lambda"].toDouble()};
      const LossSolution found = minimiseLoss(basis, problem, Execution());
      QVERIFY(found.converged);
      Matrix scores =
          scoresOf(basis.modelOf(found.weights, Execution()), matrixOf(reference["test"]));
      // A softmax is the same if one number is added to all its scores.
      if (problem.loss == Loss::Logistic && scores.cols() > 1)
        scores.colwise() -= scores.rowwise().mean().eval();
      VERIFY_BELOW(largestDifference(scores, matrixOf(given["scores"])), 3e-3);
    }
  }

  /// These grids are too many values to hold, so the solver has only their products.
  void aLogisticFitOnBinningHasNoGradientLeft() {
    const Matrix rows = randomMatrix(6000, 2, 2);
    const Matrix signs =
        (rows.col(0).array().square() > rows.col(1).array()).select(Vector::Ones(6000), -1);
    const Basis basis(kBinning.draw({Kernel(kLaplacian, 0.1), 16, 1}, rows, Execution()), rows,
                      Execution());
    QVERIFY(!basis.isHeld());
    const LossProblem problem{Loss::Logistic, signs, 0.1};
    const Matrix weights = minimiseLoss(basis, problem, Execution()).weights;
    const Matrix pull = basis.transposeTimes(
        lossDerivatives(Loss::Logistic, basis.times(weights, Execution()), signs), Execution());
    VERIFY_BELOW((pull + problem.penaltyGradient(weights)).norm(), 2e-3 * pull.norm());
  }

  void descentTakesThePlainSteps() {
    for (const auto& [loss, draws] : {std::pair{Loss::Squared, 8},
                                      {Loss::Squared, 40},
                                      {Loss::Logistic, 8},
                                      {Loss::Hinge, 8}}) {
      DrawnFeatures drawn = drawnOn(x_, kFourier, draws);
      Matrix z(50, 2 * draws + 1);
      z << featuresOf(*drawn.map, x_), Vector::Constant(50, loss == Loss::Squared ? 0 : 1);
      const LossProblem problem{loss, y_, 0.05};
      const double step = 0.7 / ((loss == Loss::Logistic ? 0.25 : 1) *
                                     bochner::allEigenpairs(z.transpose() * z).values(0) +
                                 0.05);
      const auto descent =
          descentOn(Basis(std::move(drawn), x_, Execution()), problem, 0.7, Execution());
      descent->after(90, Execution());  // An earlier step must come back unchanged.
      Matrix w = Matrix::Zero(z.cols(), 1);
      for (int t = 0; t < 23; ++t)
        w -= step * (z.transpose() * lossDerivatives(loss, z * w, y_) + problem.penaltyGradient(w));
      VERIFY_BELOW(largestDifference(scoresOf(descent->after(23, Execution()), x_), z * w), 1e-4);
    }
  }

  void aLongDescentReachesTheSolvedFit() {
    for (const Loss loss : {Loss::Squared, Loss::Logistic}) {
      Document document = smallDocument();
      document.settings.generated.points = 60;
      document.settings.lambda = 3;
      document.settings.fitting.loss = loss;
      const Fits solved = train(document);
      document.settings.fitting.steps = 1500;
      const Fits descended = train(document);
      for (const Method* method : document.settings.methods)
        VERIFY_BELOW(largestDifference(testScores(descended, *method), testScores(solved, *method)),
                     2e-3);
    }
  }

  void theDerivativesAreThoseOfTheLosses() {
    const Matrix scores = 2 * randomMatrix(50, 1, 5);
    const Matrix nudge = 1e-6 * randomMatrix(50, 1, 6);
    for (const Loss loss : {Loss::Squared, Loss::Logistic, Loss::Hinge})
      VERIFY_NEAR(totalLoss(loss, scores + nudge, y_) - totalLoss(loss, scores, y_),
                  lossDerivatives(loss, scores, y_).cwiseProduct(nudge).sum(), 1e-10);
  }

  void trainedFeaturesGoDownhillAndBeatFrozenOnes() {
    for (const Family* family : {&kFourier, &kFourierPhase, &kNeurons}) {
      for (const Loss loss : {Loss::Squared, Loss::Logistic}) {
        DrawnFeatures drawn = drawnOn(x_, *family, 6);
        const auto learning = learningDescentOn(drawn.map, x_, 1, {loss, y_, 0}, 1);
        const auto frozen =
            descentOn(Basis(std::move(drawn), x_, Execution()), {loss, y_, 0}, 1, Execution());
        const auto lossAfter = [&](GradientDescent& descent, Index steps) {
          return totalLoss(loss, scoresOf(descent.after(steps, Execution()), x_), y_);
        };
        for (const Index steps : {1, 4, 16, 64, 256})
          QCOMPARE_LT(lossAfter(*learning, 4 * steps), lossAfter(*learning, steps));
        QCOMPARE_LT(lossAfter(*learning, 1024), 0.9 * lossAfter(*frozen, 1024));
      }
    }
  }

  void manyFeaturesHardlyMove() {
    const auto moved = [this](Index draws) {
      const auto map = drawnOn(x_, kNeurons, draws).map;
      const auto trained =
          learningDescentOn(map, x_, 1, {Loss::Squared, y_, 0}, 1)->after(100, Execution()).map;
      return (directionsOf(*trained) - directionsOf(*map)).norm() / std::sqrt(draws);
    };
    QCOMPARE_LT(moved(2048), moved(32) / 4);
  }

  void whatCannotWorkSaysWhy() {
    const auto messageWith = [](const Fitting& fitting, const Method& method,
                                const char* data = "moons") {
      Document document = smallDocument(data);
      document.settings.methods = {&method};
      document.settings.fitting = fitting;
      return messageOf<SettingsError>([&] { train(document); });
    };
    const Method& fourier = methodOf(kFourier);
    VERIFY_CONTAINS(messageWith({Loss::Hinge}, exactMethod()), "is the SVM");
    VERIFY_CONTAINS(messageWith({Loss::Logistic}, fourier, "curve"), "is for classes");
    VERIFY_CONTAINS(messageWith({.trainsFeatures = true}, fourier), "needs a number of steps");
    VERIFY_CONTAINS(messageWith({.steps = 5, .trainsFeatures = true}, methodOf(kBinning)),
                    "cannot train");
    for (const bool learns : {false, true})
      VERIFY_CONTAINS(messageWith({Loss::Squared, 300, 4, learns}, fourier),
                      "diverges with a step size of 4");
  }

  void theHingeSetsTheCostAndLastsWhileThereAreClasses() {
    Settings settings;
    settings.lambda = 0.25;
    settings.chooseLoss(Loss::Hinge);
    QCOMPARE(settings.cost, 4.0);
    settings.adaptTo({findGenerator("circles")});
    QCOMPARE(settings.fitting.loss, Loss::Hinge);
    settings.adaptTo({findGenerator("curve")});
    QCOMPARE(settings.fitting.loss, Loss::Squared);
  }

  void aThresholdLeavesLogisticProbabilitiesAsTheyAre() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kFourier)};
    document.settings.lambda = 30;
    document.settings.fitting.loss = Loss::Logistic;
    document.settings.judging.threshold = 0.4;
    Stages stages;
    const Setup setup = stages.prepare(document, Execution());
    const Predictions& test = judgedFit(setup, methodOf(kFourier), stages, Execution())->test;
    const Vector sigmoid = 1 / (1 + (-test.scores.col(0).array()).exp());
    QCOMPARE_LT((test.probabilities.col(1) - sigmoid).cwiseAbs().maxCoeff(), 1e-12);
  }

  void aStepSizeOverTwoIsFlagged() {
    Document document = smallDocument();
    document.settings.fitting = {.steps = 3, .stepSize = 2.1};
    Stages stages;
    const Setup setup = stages.prepare(document, Execution());
    const Method& fourier = methodOf(kFourier);
    const std::vector<Doubt> doubts =
        doubtsAboutFit(setup, fourier, *stages.fit(setup.keyOf(fourier), Execution()), nullptr, {});
    QCOMPARE(doubts.at(0).brief, "the descent diverges");
  }

  /// A fold must be fitted with the run's own loss, and not by ridge's short cut.
  void validationUsesTheSameLoss() {
    Document document = smallDocument();
    document.settings.lambda = 1e-3;
    document.settings.fitting.loss = Loss::Logistic;
    const Setup setup = setupOf(document);
    Validator validator(setup.data, planFoldsToCalibrate(*setup.data));
    QCOMPARE_GT(validator.scores(setup.keyOf(methodOf(kFourier)), Execution()).cwiseAbs().mean(),
                2.0);
  }
};

BOCHNER_SUITE(LossesTest)

}  // namespace bochner::test

#include "losses_test.moc"
