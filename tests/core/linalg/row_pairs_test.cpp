#include "core/linalg/row_pairs.h"

#include "core/linalg/principal_components.h"
#include "core/linalg/tridiagonal.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class RowPairsTest : public QObject {
  Q_OBJECT

  using Fold = simd::Fold;

  static double foldByDefinition(Fold fold, const Eigen::ArrayXd& delta) {
    if (fold == Fold::SumOfSquares) return delta.square().sum();
    if (fold == Fold::SumOfMagnitudes) return delta.abs().sum();
    return fold == Fold::ProductOfHats ? (1 - delta.abs()).max(0).prod()
                                       : 1 / (1 + delta.square()).prod();
  }

  /// The error is relative, so a distance that is tiny must keep its digits, and 0 must be 0.
  static void verifyFolds(const Rows& x, const Rows& y, double scale) {
    for (const Fold fold : {Fold::SumOfSquares, Fold::SumOfMagnitudes, Fold::ProductOfCauchies,
                            Fold::ProductOfHats}) {
      Matrix found(x.rows(), y.rows());
      foldPairs(fold, x, y, scale, found);
      for (Index k = 0; k < found.size(); ++k) {
        const double expected =
            foldByDefinition(fold, scale * (x.row(k % x.rows()) - y.row(k / x.rows())).transpose());
        VERIFY_NEAR(found(k), expected, 1e-9 * expected + 1e-55);
      }
    }
  }

 private slots:
  void wideFoldsKeepTheirDigitsNearAndFarFromTheOrigin() {
    for (const Index inputs : {47, 48, 129, 300}) {
      for (const double offset : {0.0, 1e6}) {
        Matrix x = randomMatrix(21, inputs, 1).array() + offset;
        x.row(3) = x.row(2);
        x.row(5) = x.row(4).array() + 1e-7;
        verifyFolds(x, x, 0.1);
        verifyFolds(x.topRows(9), x.bottomRows(19), 0.1);
      }
    }
  }

  void sparseRowsActAsTheirFilledForm() {
    const RowVector background = (8 * randomMatrix(1, 60, 2)).array().round();
    const Matrix values = (64 * randomMatrix(17, 60, 3)).array().round() / 64;
    Matrix filled =
        Matrix((randomMatrix(17, 60, 4).array() > 0.8).select(values, 0)).rowwise() + background;
    filled.row(0) = background;
    filled.row(2) = filled.row(1);
    const Rows sparse = onBackground(filled, background);
    QVERIFY(sparse.isSparse());
    VERIFY_BELOW(sparse.valuesPerRow(), 10);
    QCOMPARE(Matrix(sparse.dense()), filled);
    QCOMPARE(sparse.block({3, 5}).columns({7, 20}), Matrix(filled.block(3, 7, 5, 20)));
    for (const double scale : {0.3, 2.0}) {
      verifyFolds(sparse, sparse.block({1, 9}), scale);
      verifyFolds(filled, sparse, scale);
      verifyFolds(sparse, onBackground(filled, 2 * background), scale);
    }
    const Matrix w = randomMatrix(60, 11, 5);
    const Matrix u = randomMatrix(17, 2, 6);
    VERIFY_BELOW(largestDifference(sparse.times(w), filled.lazyProduct(w)), 1e-12);
    VERIFY_BELOW(largestDifference(sparse.transposeTimes(u), filled.transpose().lazyProduct(u)),
                 1e-12);
    Matrix dots(17, 17);
    dotPairs(sparse, sparse, 3, dots);
    VERIFY_BELOW(largestDifference(dots, 3 * filled.lazyProduct(filled.transpose())), 1e-10);
  }

  void componentsOfWideRowsAreThoseOfTheirNarrowCore() {
    const Matrix core = randomMatrix(50, 3, 7) * Eigen::Vector3d(5, 2, 0.5).asDiagonal();
    Matrix wide = Matrix::Constant(50, 600, 3);
    wide.rightCols(3) = core;
    const PrincipalComponents expected = principalComponents(core, 2, Execution());
    const PrincipalComponents found = principalComponents(wide, 2, Execution());
    VERIFY_BELOW(largestDifference(found.directions.bottomRows(3), expected.directions), 1e-6);
    VERIFY_BELOW(largestDifference(found.varianceShare, expected.varianceShare), 1e-9);
    const PrincipalComponents flat = principalComponents(Matrix::Ones(5, 600), 2, Execution());
    VERIFY_NEAR(flat.directions.squaredNorm(), 2, 1e-12);
  }

  void aSymmetricProductReadsOnlyTheLowerTriangleOnEveryTarget() {
    for (const simd::Target& target : simd::targets()) {
      const simd::ScopedTarget use(target);
      for (Index size = 1; size < 30; ++size) {
        Matrix a = randomMatrix(size, size, 1);
        a.triangularView<Eigen::StrictlyUpper>().setConstant(NAN);
        const Vector v = randomMatrix(size, 1, 2);
        for (const simd::Sweep order : {simd::Sweep::Forwards, simd::Sweep::Backwards}) {
          Vector sum = v;
          simd::addSymmetricProduct(simd::viewOf(std::as_const(a)), v.data(), order, sum.data());
          VERIFY_BELOW(largestDifference(sum, v + mirrored(a).lazyProduct(v)), 1e-13);
        }
      }
    }
  }

  void aTridiagonalFormSolvesForAnyShift() {
    for (const Index size : {1, 2, 32, 33, 34, 130}) {
      const Matrix root = randomMatrix(size, (size + 1) / 2, 8);
      const Matrix a = root.lazyProduct(root.transpose());
      const Matrix b = randomMatrix(size, 2, 9);
      const Tridiagonal form(Matrix(a.triangularView<Eigen::Lower>()), Execution());
      for (const double lambda : {1e-3, 10.0}) {
        const Matrix shifted = a + lambda * Matrix::Identity(size, size);
        const ShiftedTridiagonal factor = form.shifted(lambda);
        VERIFY_BELOW(largestDifference(
                         shifted.lazyProduct(form.unrotated(factor.solve(form.rotated(b)))), b),
                     1e-9);
        const Matrix whitened = factor.whiten(form.rotation(Execution()));
        const Matrix inverse = whitened.lazyProduct(whitened.transpose());
        VERIFY_BELOW(largestDifference(shifted.lazyProduct(inverse), Matrix::Identity(size, size)),
                     1e-9);
      }
    }
  }
};

BOCHNER_SUITE(RowPairsTest)

}  // namespace bochner::test

#include "row_pairs_test.moc"
