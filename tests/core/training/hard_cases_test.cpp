#include <numbers>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/prepared_data.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/length_scale.h"
#include "core/settings/validation.h"
#include "core/training/fit.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

/// Inputs on which kernel libraries have gone wrong.
class HardCasesTest : public QObject {
  Q_OBJECT

  const Matrix rows_ = randomMatrix(200, 2, 1);
  const Vector targets_ = smoothTarget(rows_);

  static Fits run(const Matrix& rows, const Vector& targets,
                  const Settings& settings = everyRidge()) {
    return train({sourceOf(rows, targets), settings});
  }

  static Settings unscaled() {
    Settings settings = everyRidge();
    settings.data.scaling = &kNoScaling;
    return settings;
  }

  static double largestChange(const Fits& a, const Fits& b, double shift = 0) {
    double largest = 0;
    for (const Method* method : a.settings.methods) {
      const double change =
          largestDifference(testScores(a, *method).array() + shift, testScores(b, *method));
      if (!(change <= largest)) largest = change;
    }
    return largest;
  }

  static double errorOf(const Fits& result, const Method& method) {
    return result.find(method)->fit->testError.value();
  }

  QString refusalOf(const std::function<void(Settings&)>& change) const {
    Settings settings;
    change(settings);
    return messageOf<SettingsError>([&] { run(rows_, targets_, settings); });
  }

 private slots:
  void featuresHaveUnitLengthForAnyD() {
    for (const Family* family : {&kFourier, &kBinning}) {
      for (const Index draws : {1, 101}) {
        const Matrix z =
            featuresOf(*family->draw({{kLaplacian, 0.5}, draws}, rows_, Execution()).map, rows_);
        VERIFY_BELOW(largestDifference(z.rowwise().squaredNorm(), Vector::Ones(200)), 1e-13);
        Settings settings = everyRidge();
        settings.draws = draws;
        QVERIFY(testScores(run(rows_, targets_, settings), methodOf(*family)).allFinite());
      }
    }
  }

  void badSettingsAreRefusedByNameValueAndRange() {
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.draws = 0; }),
                    "features is 0, but must be a whole number from 1 to");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.lengthScale = 0; }),
                    "length-scale is 0, but must be auto or a number from 1e-30");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.lengthScale = -2; }), "length-scale is -2,");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.lengthScale = NAN; }), "length-scale is nan,");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.lambda = -0.5; }),
                    "lambda is -0.5, but must be a number from 0");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.lambda = NAN; }), "lambda is nan,");
    VERIFY_CONTAINS(refusalOf([](Settings& s) { s.methods = {&methodOf(kBinning)}; }),
                    "has no sharp peak");
    QCOMPARE(refusalOf([](Settings& s) { s.draws = 0, s.lambda = -1; }).count('\n'), 1);
  }

  void shiftingTheTargetShiftsThePredictions() {
    VERIFY_BELOW(largestChange(run(rows_, targets_), run(rows_, targets_.array() + 1000), 1000),
                 1e-9);
  }

  void automaticLengthScaleFollowsTheUnits() {
    VERIFY_BELOW(
        largestChange(run(rows_, targets_, unscaled()), run(1000 * rows_, targets_, unscaled())),
        1e-8);
  }

  void aHugeOffsetChangesNothing() {
    // These are exact in a double with 1e8 added.
    const Matrix rows = (rows_ * 0x1p20).array().round() * 0x1p-20;
    const Fits near = run(rows, targets_, unscaled());
    const Fits far = run(rows.array() + 1e8, targets_, unscaled());
    VERIFY_BELOW(largestDifference(testScores(near, exactMethod()), testScores(far, exactMethod())),
                 1e-9);
    for (const Method* method : near.settings.methods)
      VERIFY_NEAR(errorOf(far, *method), errorOf(near, *method), 1e-3);
  }

  void cellsAreFoundByFloor() {
    // The hat's pitch is ℓ, so rows further apart never share a cell. Truncation would double the
    // cell around 0.
    const Matrix rows = Vector::LinSpaced(9, -4.4, 4.4).array() - 0.3;
    const auto map = kBinning.draw({{shapeOf("hat"), 1}, 200}, rows, Execution()).map;
    VERIFY_BELOW(
        largestDifference(mirrored(map->innerProducts(rows, Execution())), Matrix::Identity(9, 9)),
        1e-14);
  }

  void cellNumbersDoNotOverflow() {
    const Matrix rows{{0}, {0x1p32}, {0x1p33}, {-0x1p52}};
    QCOMPARE(kBinning.draw({{shapeOf("hat"), 1}, 10}, rows, Execution()).map->columns(), 40);
    VERIFY_CONTAINS(messageOf<SettingsError>([&] {
                      kBinning.draw({{shapeOf("hat"), 1e-9}, 10}, rows, Execution());
                    }),
                    "too small to number the cells");
  }

  void aConstantColumnDoesNoHarm() {
    Matrix wider(200, 3);
    wider << rows_, Vector::Constant(200, 0.1);
    for (const Scaling* scaling : {&kStandardScaling, &kMinMaxScaling, &kLogScaling, &kNoScaling}) {
      Settings settings = everyRidge();
      settings.data.scaling = scaling;
      VERIFY_BELOW(largestChange(run(rows_, targets_, settings), run(wider, targets_, settings)),
                   1e-8);
    }
  }

  void aTinyColumnIsStillUsed() {
    Matrix tiny = rows_;
    tiny.col(1) *= 1e-12;
    VERIFY_BELOW(largestChange(run(rows_, targets_), run(tiny, targets_)), 1e-8);
    VERIFY_BELOW(0.5, errorOf(run(tiny, targets_, unscaled()), exactMethod()));
  }

  void singularSystemsGetJitterAndSaySo() {
    const Vector even = Vector::LinSpaced(100, 0, 4 * std::numbers::pi);
    Settings settings;
    settings.data = {.testFraction = 0, .scaling = &kNoScaling};
    settings.lengthScale = 1.47;
    settings.lambda = 0;
    for (const Matrix& rows : {Matrix(even), Matrix(even.replicate(2, 1))}) {
      const Fits result = run(rows, rows.array().sin(), settings);
      for (const MethodFit& method : result.trained) {
        const Examples& train = result.data->train;
        VERIFY_BELOW(
            largestDifference(method.fit->model.scores(train.inputs, Execution()), train.targets),
            1e-4);
        VERIFY_BELOW(0, method.fit->jitter);
        VERIFY_CONTAINS(toQt(method.fit->warnings.at(0)), "jitter");
      }
    }
  }

  void duplicateRowsWithOtherTargetsPredictTheirMean() {
    Settings settings = everyRidge();
    settings.lambda = 0;
    settings.data.testFraction = 0;
    const Fits result = run(Vector{{0, 0, 5, 5}}, Vector{{1.5, 2.5, 7.5, 8.5}}, settings);
    for (const MethodFit& method : result.trained) {
      const Examples& train = result.data->train;
      const Vector means = (train.targets.array() < 5).select(2, Vector::Constant(4, 8));
      VERIFY_BELOW(largestDifference(method.fit->model.scores(train.inputs, Execution()), means),
                   1e-4);
    }
  }

  void mostlyIdenticalRowsStillHaveALengthScale() {
    Matrix rows = Matrix::Zero(500'000, 2);
    rows(123'456, 1) = 3;
    VERIFY_NEAR(automaticLengthScale(kLaplacian, rows, Execution()), 3.0, 1e-9);
  }

  void aTinyLengthScaleGivesEveryRowItsOwnCell() {
    Settings settings = everyRidge();
    settings.lengthScale = 1e-9;
    const Fits result = run(rows_, targets_, settings);
    const Fit& fit = *result.find(methodOf(kBinning))->fit;
    QCOMPARE(fit.model.map->columns(), 160 * settings.draws);
    VERIFY_CONTAINS(toQt(fit.warnings.at(0)), "cells are nearly empty");
    VERIFY_BELOW((fit.test.values.array() - result.data->train.targets.mean()).abs().maxCoeff(),
                 1e-12);
  }

  void exactRidgeOnManyRowsIsALabelledSample() {
    Settings settings;
    settings.methods = {&exactMethod()};
    settings.generated.points = 500'000;
    settings.data.testFraction = 0.002;
    settings.exactRows = 700;
    const Fits result = train({{findGenerator("moons")}, settings});
    const Fit& fit = *result.trained[0].fit;
    QCOMPARE(fit.trainRows, 700);
    VERIFY_CONTAINS(toQt(fit.warnings.at(0)), "sample: 700 of 499,000 rows");
    VERIFY_BELOW(fit.testError.value(), 0.1);

    settings.exactRows = 500'000;  // 499,000² doubles.
    settings.solver = Solver::Direct;
    VERIFY_CONTAINS(messageOf<SettingsError>([&] {
                      train({{findGenerator("moons")}, settings});
                    }),
                    "needs about 1.99 TB");
  }

  void aHugeDIsRefusedWithItsEstimate() {
    const Index absurd = nearestWhole(1e11);  // In 32 bits, this is the largest Index.
    for (const Family* family : kFamilies) {
      if (family->adaptive) continue;  // It has no more columns than rows.
      const QString message = refusalOf([&](Settings& s) {
        s.kernel = *firstKernelFor({&methodOf(*family)});
        s.methods = {&methodOf(*family)};
        s.draws = absurd;
      });
      VERIFY_CONTAINS(message, "D = " + toQt(formatCount(absurd)) + " needs about");
      VERIFY_CONTAINS(message, sizeof(Index) == 8 ? " TB of memory" : "B of memory");
    }
  }

  void degenerateClassesGetAMessageOrASoundResult() {
    VERIFY_CONTAINS(messageOf<DataError>([&] { run(rows_, Vector::Ones(200)); }), "only one class");
    VERIFY_CONTAINS(messageOf<DataError>([&] { run(Matrix{{1}}, Vector{{0.5}}); }), "has 1 row");

    const Fits twoRows = run(Vector{{-1, 2}}, Vector{{0, 1}});
    for (const MethodFit& method : twoRows.trained) {
      const Examples& train = twoRows.data->train;
      QVERIFY(!method.fit->testError);
      QCOMPARE(
          predictions(method.fit->model.scores(train.inputs, Execution()), twoRows.data->outcome()),
          train.targets);
    }

    Vector labels = (rows_.col(0).array() > 0).cast<double>();
    labels(17) = 2;
    const Fits lonely = run(rows_, labels);
    QCOMPARE((lonely.data->train.targets.array() == 2).count(), 1);
    VERIFY_BELOW(errorOf(lonely, exactMethod()), 0.1);
  }
};

BOCHNER_SUITE(HardCasesTest)

}  // namespace bochner::test

#include "hard_cases_test.moc"
