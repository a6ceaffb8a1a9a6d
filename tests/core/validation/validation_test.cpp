#include "core/settings/validation.h"

#include <numeric>

#include "core/analyses/fits.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/validation/validator.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ValidationTest : public QObject {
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

 private slots:
  void itIsTrainingWithoutEachFold() {
    const Matrix rows = randomMatrix(120, 2, 1);
    const Vector values = smoothTarget(rows) + 0.2 * randomMatrix(120, 1, 2);
    Settings settings = everyRidge();
    settings.methods = {&methodOf(kFourier), &methodOf(kBinning), &methodOf(kNystroem),
                        &exactMethod(), &methodOf(kCvm)};
    settings.draws = 12;
    settings.data = {.testFraction = 0, .scaling = &kNoScaling};
    const Vector classes = (1.5 * values.array()).round().min(1).max(-1);
    for (const Vector& targets : {Vector(values.array() + 50), classes}) {
      const Setup run = setupOf({sourceOf(rows, targets), settings});
      const Examples& all = run.data->train;
      const bool regression = run.settings.data.task == Task::Regression;
      for (const Folds folds : {Folds::of(120), Folds::of(120, 10)}) {
        for (const Method* method : settings.methods) {
          if (!regression && !method->isRidge()) continue;  // It may leave out another row.
          const double error =
              validationErrors(run.keyOf(*method), std::array{3.0, 0.01}, folds, Execution())[1];
          double pooled = 0;
          for (int f = 0; f < folds.count; ++f) {
            std::vector<Index> kept = folds.order(*run.data);
            const std::vector<Index> held(kept.begin() + folds[f].begin,
                                          kept.begin() + folds[f].end());
            kept.erase(kept.begin() + folds[f].begin, kept.begin() + folds[f].end());
            const auto data = std::make_shared<PreparedData>(*run.data);
            data->train = {picked(all.inputs, kept), all.targets(kept)};
            FitKey key = fitKey(data, *method, run.settings);
            key.penalty = 0.01;
            Model model = fitFromScratch(key, Execution()).model;
            if (!regression) model.offsets = centredTargets(all.targets, data->outcome()).means;
            const Vector misses =
                predictions(model.scores(picked(all.inputs, held), Execution()), data->outcome()) -
                all.targets(held);
            pooled += (regression ? misses.array().square().mean()
                                  : (misses.array() != 0).cast<double>().mean()) /
                      folds.count;
          }
          VERIFY_NEAR(regression ? error * error : error, pooled, 1e-9);
        }
      }
    }
  }

  void foldsHoldEachRowOnceAndEachClassEvenly() {
    const Setup run = setupOf({twoClasses(103, 0.8, 1), Settings()});
    const Folds folds = Folds::of(run.data->train.rows());
    std::vector<Index> order = folds.order(*run.data);
    for (int f = 0; f < folds.count; ++f)
      VERIFY_NEAR(
          Vector(run.data->train.targets(order)).segment(folds[f].begin, folds[f].size).sum(),
          run.data->train.targets.sum() / 5, 1);
    std::sort(order.begin(), order.end());
    for (Index i = 0; i < folds.rows; ++i) QCOMPARE(order.at(i), i);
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
        source.testDataset = twoClasses(1000, share, 100 + seed).dataset;
        const FitKey key = setupOf({source, settings}).keyOf(method);
        validation +=
            validationErrors(key, std::array{key.penalty}, Folds::of(rows), Execution())[0] / seeds;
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

BOCHNER_SUITE(ValidationTest)

}  // namespace bochner::test

#include "validation_test.moc"
