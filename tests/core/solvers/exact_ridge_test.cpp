#include "core/solvers/exact_ridge.h"

#include <numeric>

#include "core/kernels/kernel_table.h"
#include "core/linalg/simd.h"
#include "core/settings/kernel_text.h"
#include "core/solvers/kernel_tiles.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ExactRidgeTest : public QObject {
  Q_OBJECT

 private slots:
  void tilesMultiplyAsTheWholeMatrixDoes() {
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget chosen(target);
      for (const char* text :
           {"gaussian", "laplacian", "matern12", "matern52", "cauchy", "hat", "rational",
            "matern32(amplitude=0.9) + laplacian(amplitude=2)", "linear"}) {
        for (const Index inputs : {3, 14}) {
          const Matrix rows = 100 + randomMatrix(401, inputs, 1).array();
          const Matrix v = 1e50 * randomMatrix(401, 2, 2);
          const Kernel kernel = parseKernel(text).stretched(2.5);
          const Matrix wanted = kernel(rows, rows) * v;
          const auto errorIn = [&](Precision precision) {
            return (KernelTiles(kernel, rows, precision).times(v, Execution()) - wanted).norm() /
                   wanted.norm();
          };
          VERIFY_BELOW(errorIn(Precision::Double), 1e-10);
          VERIFY_BELOW(errorIn(Precision::Single), 2e-5);
        }
      }
    }
  }

  void eachRowGetsItsNearestEarlierRows() {
    const Matrix rows = randomMatrix(1300, 2, 1);
    const auto neighbours = KernelTiles(Kernel(kGaussian, 0.1), rows, Precision::Double)
                                .nearestEarlierRows(3, Execution());
    for (const Index row : {0, 2, 400, 1299}) {
      std::vector<Index> nearest(row);
      std::iota(nearest.begin(), nearest.end(), 0);
      std::ranges::sort(nearest, {},
                        [&](Index other) { return (rows.row(other) - rows.row(row)).norm(); });
      nearest.resize(std::min<Index>(row, 3));
      QVERIFY(std::ranges::is_permutation(neighbours[row], nearest));
    }
  }

  void iterationsGiveTheScoresOfLapackInFewSteps() {
    Matrix rows = randomMatrix(1500, 4, 1);
    rows.bottomRows(100) = rows.topRows(100);
    const Matrix others = randomMatrix(200, 4, 2);
    Matrix targets(1500, 2);
    targets << smoothTarget(rows) + 0.1 * randomMatrix(1500, 1, 3), rows.col(0).array().sign();
    for (const KernelShape* shape : {&kGaussian, &kLaplacian, &kMatern32, &kPolynomial}) {
      for (const double lambda : {1.0, 1e-2, 1e-4}) {
        const Kernel kernel(*shape, shape == &kPolynomial ? 3 : 0.7);
        const Solution found =
            solveExactRidge(kernel, rows, targets, lambda, Solver::Iterative, Execution());
        QVERIFY(!found.summary.unconvergedResidual && found.summary.steps > 0 &&
                found.summary.steps < 60);
        const Matrix wanted =
            kernel(others, rows) *
            solved(kernel(rows, rows) + lambda * Matrix::Identity(1500, 1500), targets);
        VERIFY_BELOW((kernel(others, rows) * found.weights - wanted).norm(), 1e-3 * wanted.norm());
      }
    }
  }

  void aCloseFitPredictsAsWellByIterationsAsByLapack() {
    const Matrix rows = randomMatrix(2000, 3, 1);
    const Matrix others = randomMatrix(300, 3, 2);
    const Vector targets = smoothTarget(rows) + 1e-4 * randomMatrix(2000, 1, 3);
    const Kernel kernel(kMatern52, 1.5);
    const auto errorOf = [&](const Matrix& weights) {
      return (kernel(others, rows) * weights - smoothTarget(others)).norm();
    };
    const double wanted =
        errorOf(solved(kernel(rows, rows) + 1e-4 * Matrix::Identity(2000, 2000), targets));
    const Solution found =
        solveExactRidge(kernel, rows, targets, 1e-4, Solver::Iterative, Execution());
    VERIFY_NEAR(errorOf(found.weights), wanted, 0.01 * wanted);
  }

  void rowsThatAreFarApartKeepTheirDigits() {
    for (const Index inputs : {1, 14}) {
      Matrix rows = randomMatrix(400, inputs, 1);
      rows.topRows(5).array() += 1e5;
      const Matrix v = randomMatrix(400, 1, 2);
      const Kernel kernel(kGaussian, 2);
      // Moving the far rows nearer changes none of the kernel's values.
      Matrix nearer = rows;
      nearer.topRows(5).array() -= 1e5 - 100;
      VERIFY_BELOW(
          largestDifference(KernelTiles(kernel, rows, Precision::Single).times(v, Execution()),
                            kernel(nearer, nearer) * v),
          1e-4);
    }
  }

  void threadsChangeNothing() {
    const Matrix rows = randomMatrix(1400, 3, 1);
    const auto weightsOn = [&](int threads) {
      return solveExactRidge(kLaplacian, rows, smoothTarget(rows), 0.1, Solver::Iterative,
                             Execution().withThreads(threads))
          .weights;
    };
    QVERIFY(weightsOn(1) == weightsOn(3));
  }

  void aSystemThatDoesNotConvergeSaysSo() {
    const Matrix rows = randomMatrix(900, 2, 1);
    const Matrix targets = randomMatrix(900, 1, 2);
    const Kernel kernel(kGaussian, 0.3);
    const Solution found =
        solveExactRidge(kernel, rows, targets, 1e-13, Solver::Iterative, Execution());
    QVERIFY(found.summary.unconvergedResidual);
    // It is at least no worse than no fit at all.
    VERIFY_BELOW((kernel(rows, rows) * found.weights - targets).norm(), 1.001 * targets.norm());
  }

  void itTakesEveryRowThatTimeAllowsInLittleMemory() {
    const Matrix sample = randomMatrix(20, 108, 1);
    const auto like = [&](Index rows, double lambda = 0.1) {
      return ExactDemands{kGaussian, sample, rows, 1, lambda};
    };
    QCOMPARE(affordableExactRows(like(32'561)), 32'561);
    QCOMPARE(affordableExactRows({kLaplacian, randomMatrix(20, 123, 1), 32'561, 1, 1}), 32'561);
    const ExactPlan plan = planExactRidge(like(32'561));
    QVERIFY(plan.iterates && plan.bytes < 32'561.0 * 32'561);
    const Index some = affordableExactRows(like(2'000'000));
    QVERIFY(some > 32'000 && some < 60'000);
    QCOMPARE(affordableExactRows(like(32'561, 1e-9)), kMostRowsToHoldKernel);
    QVERIFY(!planExactRidge(like(2000)).iterates);
  }
};

BOCHNER_SUITE(ExactRidgeTest)

}  // namespace bochner::test

#include "exact_ridge_test.moc"
