#include "core/validation/validator.h"

#include "core/analyses/fits.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/validation.h"
#include "core/validation/held_out_loss.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ValidatorTest : public QObject {
  Q_OBJECT

  /// Two overlapping squares, with exactly that share of the rows in the first.
  static DataSource twoClasses(Index rows, double share, std::uint32_t seed) {
    Matrix x = randomMatrix(rows, 2, seed);
    Vector classes = Vector::Zero(rows);
    const Index second = rows - nearestWhole(share * static_cast<double>(rows));
    classes.tail(second).setOnes();
    x.col(0).tail(second).array() += 1.5;
    return sourceOf(x, classes);
  }

  /// The scores of a model that is trained from scratch on the rows of each fold.
  static Matrix byRefitting(const FitKey& whole, const FoldPlan& plan) {
    const PreparedData& all = *whole.features.data;
    const Index among = whole.features.trainRows;
    Matrix scores(all.train.rows(), all.outcome().outputs());
    for (const std::vector<Index>& heldOut : plan.heldOut) {
      std::vector<Index> kept;
      for (Index row = 0; row < among; ++row) {
        if (!std::binary_search(heldOut.begin(), heldOut.end(), row)) kept.push_back(row);
      }
      const auto data = std::make_shared<PreparedData>(all);
      data->train = {picked(all.train.inputs, kept), all.train.targets(kept)};
      FitKey key = whole;
      key.features.data = data;
      key.features.trainRows = std::ssize(kept);
      key.solver = Solver::Direct;
      Model model = fitFromScratch(key, Execution()).model;
      if (all.outcome().task == Task::Classification)
        model.offsets = centredTargets(all.train.targets.head(among), all.outcome()).means;
      scores(heldOut, Eigen::all) = model.scores(picked(all.train.inputs, heldOut), Execution());
    }
    return scores(plan.allHeldOut(), Eigen::all);
  }

  static void verifyScores(FitKey key, const FoldPlan& plan, double tolerance) {
    const std::array penalties{1e-4, 1e-3, 0.01, 0.1, 1.0, 100.0};
    std::vector<Matrix> found(penalties.size());
    Validator validator(key.features.data, plan);
    validator.scoreEach(key, penalties, Execution(),
                        [&](Index p, const Matrix& scores) { found[p] = scores; });
    for (const std::size_t p : {0, 3}) {
      key.penalty = penalties.at(p);
      const Matrix expected = byRefitting(key, plan);
      VERIFY_BELOW(largestDifference(found[p], expected), tolerance);
      VERIFY_BELOW(largestDifference(validator.scores(key, Execution()), expected), tolerance);
    }
  }

 private slots:
  void itIsTrainingWithoutEachFold() {
    const Matrix rows = randomMatrix(120, 2, 1);
    const Vector values = smoothTarget(rows) + 0.2 * randomMatrix(120, 1, 2);
    Settings settings = everyRidge();
    settings.methods = {&methodOf(kFourier), &methodOf(kBinning), &methodOf(kNystroem),
                        &exactMethod(), &methodOf(kCvm)};
    settings.data.testFraction = 0;
    const Vector classes = (1.5 * values.array()).round().min(1).max(-1);
    for (const Vector& targets : {Vector(values.array() + 50), classes}) {
      for (const Index draws : {12, 60}) {  // Fourier features in the primal, and in the dual.
        settings.draws = draws;
        const Setup run = setupOf({sourceOf(rows, targets), settings});
        const FoldPlan plan = planFolds(*run.data);
        for (const Method* method : settings.methods) {
          // For classes, a margin machine may leave out another row.
          if (run.settings.data.task != Task::Regression && !method->takesLambda()) continue;
          FitKey key = run.keyOf(*method);
          verifyScores(key, plan, 1e-6);
          key.features.trainRows = 70;
          verifyScores(key, plan.firstFolds(30), 1e-6);
        }
      }
    }
  }

  void floatsAreUsedOnlyWhereTheyKeepTheTolerance() {
    const Matrix rows = randomMatrix(10'000, 12, 3);
    Settings settings;
    for (const double length : {1.0, 30.0}) {
      settings.lengthScale = length;
      const Setup run = setupOf({sourceOf(rows, smoothTarget(rows)), settings});
      FitKey key = run.keyOf(methodOf(kFourier));
      key.penalty = 1e-4;
      const FoldPlan plan = planFolds(*run.data);
      VERIFY_BELOW(largestDifference(Validator(run.data, plan).scores(key, Execution()),
                                     byRefitting(key, plan)),
                   kRidgeTolerance);
    }
  }

  void aPathAlsoGivesTheFitsToAllTheRows() {
    const Matrix rows = randomMatrix(100, 2, 1);
    const std::array penalties{1e-4, 1e-3, 0.01, 0.1, 1.0, 100.0};
    Settings settings = everyRidge();
    for (const Index draws : {12, 60}) {
      settings.draws = draws;
      const Setup run = setupOf({sourceOf(rows, smoothTarget(rows)), settings});
      for (const Method* method : {&methodOf(kFourier), &methodOf(kBinning), &exactMethod()}) {
        FitKey key = run.keyOf(*method);
        const auto path =
            Validator(run.data, planFolds(*run.data)).pathWithFits(key, penalties, Execution());
        path->solve(Execution());
        const Fit followed = path->fits(Execution()).at(2);
        key.penalty = penalties[2];
        key.solver = Solver::Direct;
        const Fit alone = fitFromScratch(key, Execution());
        VERIFY_BELOW(largestDifference(followed.test.scores, alone.test.scores), 1e-7);
        VERIFY_NEAR(followed.evidence.value().logarithm(), alone.evidence.value().logarithm(),
                    1e-5);
      }
    }
  }

  void foldsHoldEachRowOnceAndEachClassEvenly() {
    const Setup run = setupOf({twoClasses(103, 0.8, 1), Settings()});
    const FoldPlan plan = planFolds(*run.data);
    for (const std::vector<Index>& fold : plan.heldOut)
      VERIFY_NEAR(run.data->train.targets(fold).sum(), run.data->train.targets.sum() / 5, 1);
    std::vector<Index> held = plan.allHeldOut();
    std::sort(held.begin(), held.end());
    QCOMPARE(std::ssize(held), run.data->train.rows());
    for (Index i = 0; i < plan.rows; ++i) QCOMPARE(held.at(i), i);
  }

  void itEstimatesTestError_data() {
    QTest::addColumn<int>("rows");
    QTest::addColumn<double>("share");
    QTest::addColumn<double>("ridge");
    for (const int rows : {42, 83, 402}) {
      for (const double share : {0.5, 0.85}) {
        for (const double ridge : {1e-6, 1.0, 1e4})
          QTest::addRow("%d rows, share %g, ridge %g", rows, share, ridge)
              << rows << share << ridge;
      }
    }
  }

  void itEstimatesTestError() {
    QFETCH(int, rows);
    QFETCH(double, share);
    QFETCH(double, ridge);
    const int seeds = 1 + 250 / rows;
    for (const Method& method : allMethods()) {
      Settings settings;
      settings.kernel = *firstKernelFor({&method});
      settings.methods = {&method};
      settings.draws = 10;
      settings.lambda = ridge;
      settings.cost = std::min(1 / ridge, 100.0);
      settings.lengthScale = ridge > 1 ? 30 : 1.5;
      double validation = 0;
      double test = 0;
      for (int seed = 0; seed < seeds; ++seed) {
        DataSource source = twoClasses(rows, share, seed);
        source.testDataset = twoClasses(1000, share, 100 + seed).dataset();
        const FitKey key = setupOf({source, settings}).keyOf(method);
        const PreparedData& data = *key.features.data;
        Validator validator(key.features.data, planFolds(data));
        validation +=
            HeldOutLoss(validator.scores(key, Execution()), validator.targets(), data.outcome())
                .error() /
            seeds;
        test += fitFromScratch(key, Execution()).testError.value() / seeds;
      }
      // Four standard errors of the two shares.
      const double allowed = 4 * std::sqrt(test * (1 - test) * (1.0 / rows + 1e-3) / seeds);
      QVERIFY2(
          std::abs(validation - test) < allowed,
          qPrintable(QString("%1: %2 against %3").arg(toQt(method.id)).arg(validation).arg(test)));
    }
  }
};

BOCHNER_SUITE(ValidatorTest)

}  // namespace bochner::test

#include "validator_test.moc"
