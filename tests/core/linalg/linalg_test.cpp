#include <numbers>

#include "core/linalg/cholesky.h"
#include "core/linalg/conjugate_gradients.h"
#include "core/linalg/gram.h"
#include "core/linalg/principal_components.h"
#include "core/linalg/simd.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class LinalgTest : public QObject {
  Q_OBJECT

  template <class Real>
  static double largestWaveError() {
    // 37 rows leave a remainder on every vector width; the columns run to billions of turns.
    MatrixOf<Real> turns = randomMatrix(37, 4, 1).cast<Real>();
    for (int j = 1; j < 4; ++j) turns.col(j) *= static_cast<Real>(std::pow(1e3, j));
    turns.col(0).head(5) << 0, 0.25, -0.25, 0.5, -0.5;
    MatrixOf<Real> cosines = turns;
    MatrixOf<Real> sines = turns;
    simd::waves(simd::viewOf(cosines), sines.data(), Real{2});
    const Matrix angles = turns.template cast<double>().unaryExpr(
        [](double t) { return 2 * std::numbers::pi * std::remainder(t, 1.0); });
    return std::max(largestDifference(cosines.template cast<double>(), 2 * angles.array().cos()),
                    largestDifference(sines.template cast<double>(), 2 * angles.array().sin()));
  }

  static NormalEquations equationsOf(const Matrix& z, const Matrix& y) {
    const auto makeRows = [&](Block rows, MatrixRef out) { out = rowsOf(z, rows); };
    return accumulateNormalEquations(makeRows, z.cols(), y, Execution());
  }

 private slots:
  void wavesMatchTheStandardLibraryOnEveryTarget() {
    QVERIFY(!simd::targets().empty());
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget use(target);
      VERIFY_BELOW(largestWaveError<double>(), 4e-15);
      VERIFY_BELOW(largestWaveError<float>(), 1e-6);
    }
  }

  void choleskySolvesAtSizesAroundItsPanels() {
    for (const Index size : {1, 2, 95, 96, 97, 333}) {
      const Matrix root = randomMatrix(size, size, 2);
      const Matrix a = root * root.transpose();
      const Matrix b = randomMatrix(size, 3, 3);
      const Cholesky factor([&] { return Matrix(a.triangularView<Eigen::Lower>()); }, 0.5,
                            Execution());
      const Matrix x = factor.solve(b, Execution());
      QCOMPARE(factor.jitter(), 0.0);
      VERIFY_BELOW(largestDifference(a * x + 0.5 * x, b), 1e-11);
    }
  }

  void choleskySolvesWithWidePanels() {
    const Matrix root = randomMatrix(2200, 5, 2);
    const Matrix b = randomMatrix(2200, 1, 3);
    const Cholesky factor([&] { return Matrix(root * root.transpose()); }, 2, Execution());
    const Matrix x = factor.solve(b, Execution());
    VERIFY_BELOW(largestDifference(root * (root.transpose() * x) + 2 * x, b), 1e-11);
  }

  void normalEquationsSumOverBlocksAndTiles() {
    for (const auto& [rows, columns] : {std::pair<Index, Index>{3001, 17}, {230, 1100}}) {
      const Matrix z = randomMatrix(rows, columns, 4);
      const Matrix y = randomMatrix(rows, 2, 5);
      const NormalEquations equations = equationsOf(z, y);
      const Vector v = randomMatrix(columns, 1, 6);
      VERIFY_BELOW(largestDifference(mirrored(equations.gram) * v, z.transpose() * (z * v)), 1e-10);
      VERIFY_BELOW(largestDifference(equations.rightSide, z.transpose() * y), 1e-11);
    }
  }

  void conjugateGradientsConvergeOrSayTheyDidNot() {
    const Matrix root = randomMatrix(40, 40, 8);
    const Matrix a = root * root.transpose() + Matrix::Identity(40, 40);
    const Vector b = randomMatrix(40, 1, 9);
    const auto apply = [&](const Matrix& v) -> Matrix { return a * v; };
    const IterativeSolution solved = conjugateGradients({apply, b}, {1e-10, 500}, Execution());
    QVERIFY(solved.converged);
    VERIFY_BELOW((a * solved.x - b).norm(), 1e-9);

    const IterativeSolution cut = conjugateGradients({apply, b}, {1e-10, 3}, Execution());
    QVERIFY(!cut.converged);
    VERIFY_NEAR(cut.residual, (a * cut.x - b).norm() / b.norm(), 1e-12);
  }

  void aBorrowedStepMeetsTheToleranceDespiteAnOutlyingEigenvalue() {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
      Vector a = 1 + (0.1 + 0.1 * (seed % 5)) * randomMatrix(400, 1, seed).array();
      a(0) = std::pow(1.03, seed);
      Vector b = randomMatrix(400, 1, seed + 1);
      b(0) *= std::pow(10, -static_cast<double>(seed % 3));
      const Vector exact = b.cwiseQuotient(a);
      const double loss = 0.1 * b.dot(exact);
      const IterativeSolution found = conjugateGradients(
          {.times = [&](const Matrix& v) -> Matrix { return a.asDiagonal() * v; },
           .rightSide = b,
           .initialLoss = RowVector{{loss + b.dot(exact)}}},
          {2e-3, 100}, Execution());
      // The test is on an estimate of this error, which may be a little low.
      VERIFY_BELOW(std::sqrt(a.dot((found.x.col(0) - exact).cwiseAbs2()) / loss), 3e-3);
    }
  }

  void principalComponentsAreTheAxesOfAnEllipse() {
    const RowVector wide = RowVector{{3, 4, 0}} / 5;
    const RowVector narrow{{0, 0, 1}};
    Matrix rows(12, 3);
    for (Index i = 0; i < rows.rows(); ++i) {
      const double angle = std::numbers::pi * static_cast<double>(i) / 6;
      rows.row(i) = 2 * std::cos(angle) * wide + std::sin(angle) * narrow + RowVector::Ones(3);
    }
    const PrincipalComponents found = principalComponents(rows, 2, Execution());
    VERIFY_BELOW(largestDifference(found.directions.col(0).transpose(), wide), 1e-6);
    VERIFY_BELOW(largestDifference(found.directions.col(1).transpose(), narrow), 1e-6);
    VERIFY_NEAR(found.varianceShare(0), 0.8, 1e-9);
  }
};

BOCHNER_SUITE(LinalgTest)

}  // namespace bochner::test

#include "linalg_test.moc"
