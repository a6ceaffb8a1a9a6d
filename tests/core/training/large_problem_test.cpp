#include <QRegularExpression>

#include "core/analyses/decision_maps.h"
#include "core/analyses/fits.h"
#include "core/base/errors.h"
#include "core/data/generators.h"
#include "core/features/family_table.h"
#include "core/features/float_features.h"
#include "core/figures/scale.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/simd.h"
#include "core/settings/validation.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/suite.h"

namespace bochner::test {

class LargeProblemTest : public QObject {
  Q_OBJECT

  /// Two numbers, one that is mostly 0, a common flag, and two rare ones.
  static Matrix mixedRows(Index count) {
    Matrix rows = 2 * randomMatrix(count, 6, 1);
    rows.col(0) = (rows.col(0).array() > 1.5).cast<double>();
    rows.col(2) = (rows.col(2).array() > -1).cast<double>();
    rows.col(5) = (rows.col(5).array() > 1).cast<double>();
    rows.col(4) = (rows.col(4).array() > 1).select(rows.col(4), 0);
    return rows;
  }

 private slots:
  void theFusedPassIsTheProductOnEveryTarget() {
    const Execution execution;
    const Matrix rows = mixedRows(2101);
    for (const Family* family : {&kFourier, &kFourierPhase}) {
      const DrawnFeatures drawn = family->draw({{kGaussian, 0.7}, 133}, rows, execution);
      const Matrix z = featuresOf(*drawn.map, rows);
      const Matrix v = 1e60 * randomMatrix(z.cols(), 3, 2);
      const Matrix offsets = 1e60 * randomMatrix(z.rows(), 3, 3);
      for (const simd::Target& target : simd::targets()) {
        const simd::ScopedTarget use(target);
        const NormalProduct product = drawn.design->normalProduct(execution);
        const Matrix expected = z.transpose() * (z * v + offsets);
        const double error = largestDifference(product(v, offsets, execution), expected) /
                             expected.cwiseAbs().maxCoeff();
        VERIFY_BELOW(error, 1e-5);
        VERIFY_BELOW(1e-10, error);  // So it was the pass in floats.

        MatrixOf<float> written(z.cols(), 21);
        FloatFeatures(dynamic_cast<const DenseMap&>(*drawn.map), rows, execution)
            .write({1003, 21}, written, execution);
        VERIFY_BELOW(largestDifference(written.transpose().cast<double>(), z.middleRows(1003, 21)),
                     1e-6);
      }
    }
  }

  void aSketchIsNearTheGramMatrixInEveryDirection() {
    const Execution execution;
    Matrix rows = mixedRows(30'001);
    rows.row(29'000).setConstant(9);  // A sample would miss this row, which is like no other.
    const Matrix y = 1e60 * randomMatrix(rows.rows(), 2, 4);
    for (const Family* family : {&kFourier, &kFourierPhase, &kNystroem}) {
      const DrawnFeatures drawn = family->draw({{kGaussian, 4}, 70}, rows, execution);
      const Matrix z = featuresOf(*drawn.map, rows);
      const NormalEquations sketch = drawn.design->sketchedEquations(y, 21, execution);
      const Matrix rightSide = z.transpose() * y;
      VERIFY_BELOW(largestDifference(sketch.rightSide, rightSide) / rightSide.norm(), 1e-5);

      // By Marchenko and Pastur, the eigenvalues end near (1 ± √(columns / groups))².
      const Matrix ridge = 1e-4 * Matrix::Identity(z.cols(), z.cols());
      const Vector ratios = allEigenpairs(sketch.gram + ridge, z.transpose() * z + ridge).values;
      const double spread = (ratios.array().sqrt() - 1).abs().maxCoeff();
      VERIFY_BELOW(spread, 1.5 * std::sqrt(static_cast<double>(21 * z.cols()) / 30'001));
      VERIFY_BELOW(0.01, spread);
    }
  }

  void iterationsGiveTheDirectFitToTheStatedTolerance() {
    const Execution execution;
    const Matrix rows = mixedRows(20'000);
    Matrix y = 0.3 * randomMatrix(rows.rows(), 2, 4);
    y.col(0) += smoothTarget(rows);
    for (const auto& [family, draw] : {std::pair{&kFourier, DrawSettings{{kGaussian, 0.6}, 150}},
                                       {&kFourier, {{kGaussian, 3}, 150}},
                                       {&kFourier, {{kLaplacian, 1e-4}, 100}},
                                       {&kBinning, {{shapeOf("hat"), 4}, 30}}}) {
      const auto fitted = [&](Solver solver) {
        DrawnFeatures drawn = family->draw(draw, rows, execution);
        const Solution solution =
            RidgeProblem(std::move(drawn.design), y).solve(0.01, execution, solver);
        return std::pair(drawn.map->apply(rows, solution.weights, execution), solution.summary);
      };
      const auto [direct, factorised] = fitted(Solver::Direct);
      const auto [found, iterated] = fitted(Solver::Iterative);
      QCOMPARE(factorised.steps, 0);
      QVERIFY(iterated.steps > 0 && !iterated.unconvergedResidual);
      VERIFY_BELOW((found - direct).norm(), 2 * kRidgeTolerance * y.norm());
    }
  }

  // The last step borrows its length, and so is never checked. Rare rows make steps uneven.
  void theLastStepKeepsTheToleranceDespiteRareRows() {
    const Execution execution;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      Matrix rows = mixedRows(12'000 + 4000 * seed);
      for (Index i = 0; i < 60; ++i)
        rows(i * 199, 1) += 10 * static_cast<double>(1 + i % (2 + 5 * seed));
      const Matrix y = smoothTarget(rows) + 0.3 * randomMatrix(rows.rows(), 1, seed);
      DrawnFeatures drawn = kFourier.draw({{kGaussian, 1.5}, 100, seed}, rows, execution);
      const NormalEquations exact = drawn.design->normalEquations(y, Precision::Double, execution);
      const Matrix best =
          Cholesky([&] { return exact.gram; }, 0.01, execution).solve(exact.rightSide, execution);
      const Solution found =
          RidgeProblem(std::move(drawn.design), y).solve(0.01, execution, Solver::Iterative);
      VERIFY_BELOW(drawn.map->apply(rows, found.weights - best, execution).norm(),
                   2 * kRidgeTolerance * (y - drawn.map->apply(rows, best, execution)).norm());
    }
  }

  void iterationsThatRunOutSaySo() {
    Settings settings = everyRidge();
    settings.solver = Solver::Iterative;
    settings.lambda = 0;
    settings.methods = {&methodOf(kFourier)};  // With more columns than rows, and a smooth kernel.
    settings.kernel = kGaussian;
    settings.generated.points = 150;
    settings.draws = 64;
    settings.lengthScale = 0.02;
    const Fit fit = *train({{findGenerator("curve")}, settings}).trained[0].fit;
    QVERIFY(!fit.converged);
    VERIFY_CONTAINS(toQt(fit.warnings.back()), "not converged (residual");
  }

  void theSolverIsChosenByCost() {
    const auto planFor = [](Index rows, Index draws, double lambda) {
      return planRidge(kFourier.forecast({{kGaussian, 1}, draws}, mixedRows(rows)).design,
                       {1, lambda});
    };
    QCOMPARE(planFor(200'000, 50, 0.01).steps, 0);
    QCOMPARE(planFor(3000, 1000, 0.01).steps, 0);
    QCOMPARE(planFor(200'000, 1000, 0).steps, 0);
    const RidgePlan large = planFor(200'000, 1000, 0.01);
    QVERIFY(large.steps > 0 && large.groupRows > 2 && large.groupRows < 100);
  }

  void theForecastOfOccupiedCellsIsNearTheTruth() {
    const Matrix rows = mixedRows(100'000);
    for (const double length : {0.05, 0.3, 2.0}) {
      const DrawSettings draw{{shapeOf("hat"), length}, 6};
      const auto actual =
          static_cast<double>(kBinning.draw(draw, rows, Execution()).map->columns());
      VERIFY_BELOW(std::abs(std::log2(kBinning.forecast(draw, rows).design.columns / actual)), 1);
    }
  }

  void aRefusalSaysWhatWouldFit() {
    Document document{{findGenerator("moons")}, everyRidge()};
    document.settings.methods = {&methodOf(kBinning)};
    document.settings.draws = 2'000'000'000;
    const QString message = messageOf<SettingsError>([&] { train(document); });
    document.settings.draws = QRegularExpression("D = ([0-9,]+) would fit")
                                  .match(message)
                                  .captured(1)
                                  .remove(',')
                                  .toInt();
    QCOMPARE_GT(document.settings.draws, 1000);
    Setup setup = setupOf(document);
    QVERIFY(!memoryProblem(setup.keyOf(methodOf(kBinning))));
    setup.settings.draws *= 3;
    QVERIFY(memoryProblem(setup.keyOf(methodOf(kBinning))));
  }

  void onlyTheLongFitWaits() {
    Document document{{findGenerator("moons")}, {}};
    document.settings.generated.points = 7000;
    document.settings.draws = 3'000'000;
    document.settings.exactRows = 100;
    Stages stages;
    const DecisionMaps run =
        drawDecisionMaps({.document = document, .timeLimit = 60}, stages, Execution());
    QVERIFY(run.hasPostponedWork());
    VERIFY_BELOW(60, run.refusals.at(0).waiting.value().seconds());
    QVERIFY(run.find(exactMethod()));
  }

  void scalePointsAreFitsOnTheFirstRows() {
    const Matrix rows = randomMatrix(1250, 2, 5);
    Document document{sourceOf(rows, smoothTarget(rows)), {}};
    document.settings.draws = 20;
    document.settings.exactRows = 400;
    Stages stages;
    const ScaleCurves scale = traceScaleCurves({document}, stages, Execution());
    const Fits single = train(document);
    for (const int m : {0, 1}) {
      const std::vector<ScalePoint>& points = scale.curves.at(m).points;
      QCOMPARE(points.front().rows, 100);
      QCOMPARE(points.back().rows, single.trained[m].fit->trainRows);
      VERIFY_NEAR(points.back().testError.value(), single.trained[m].fit->testError.value(), 1e-10);
    }
    const Figure memory = memoryAgainstRows(scale).value();
    QCOMPARE(memory.legend.at(1).name, "Exact ridge, slope 2");
    QCOMPARE(memory.lines.back().dash, Dash::Dotted);
    VERIFY_NEAR(memory.lines.back().curves[0].back().y, 8.0, 0.2);  // 1,000² doubles.
    VERIFY_CONTAINS(toQt(memory.caveats.at(0)), "extrapolated");
  }

  void theMemoryOfExactOnAllTheRowsIsNotThatOfHoldingK() {
    const Matrix rows = randomMatrix(50'000, 2, 5);
    Document document{sourceOf(rows, smoothTarget(rows)), {}};
    document.settings.methods = {&exactMethod()};
    document.settings.exactRows = 400;
    Stages stages;
    const Figure memory =
        memoryAgainstRows(traceScaleCurves({document}, stages, Execution())).value();
    const Point end = memory.lines.back().curves[0].back();
    QCOMPARE(end.x, 40'000);
    VERIFY_BELOW(1e6 * end.y, end.x * end.x);
  }

  void slopesAndCrossingsOfPowerLaws() {
    Polyline cubic;
    Polyline linear;
    for (const double x : {10.0, 20.0, 40.0, 80.0}) {
      cubic.push_back({x, x * x * x});
      linear.push_back({x, 900 * x});
    }
    VERIFY_NEAR(finalSlope(cubic).value(), 3, 1e-12);
    VERIFY_NEAR(overtaking(cubic, linear).value().x, 30, 1e-9);
    QVERIFY(!overtaking(linear, cubic));
  }
};

BOCHNER_SUITE(LargeProblemTest)

}  // namespace bochner::test

#include "large_problem_test.moc"
