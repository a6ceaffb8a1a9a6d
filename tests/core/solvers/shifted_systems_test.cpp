#include "core/solvers/shifted_systems.h"

#include "core/linalg/blas.h"
#include "tests/support/data.h"
#include "tests/support/lapack.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ShiftedSystemsTest : public QObject {
  Q_OBJECT

  static Matrix gramOf(const Matrix& z) { return blas::productOf(blas::Product::AtB, z, z); }

 private slots:
  void aSubsetIsSolvedThroughTheWholeOrNotAtAll() {
    const std::vector<double> lambdas{1e-3, 1e-2, 0.1, 1, 10, 100};
    const Matrix z = randomMatrix(4000, 300, 1) * Vector::LinSpaced(300, 0.001, 0.1).asDiagonal();
    const Vector y = randomMatrix(4000, 1, 2);
    const Matrix gram = gramOf(z);
    const ShiftedSystems whole(gram, lambdas, Execution());
    const auto subsetOf = [&](Index rows) {
      return ShiftedSystems::Subset{
          gramOf(z.topRows(rows)), z.topRows(rows).transpose() * y.head(rows),
          RowVector::Constant(1, y.head(rows).squaredNorm()), static_cast<double>(rows) / 4000};
    };
    ShiftedSystems::Subset most = subsetOf(3200);
    const Matrix found = whole.iterateOn(most, 1e-4, Execution()).value();
    for (Index p = 0; p < 6; ++p) {
      const Vector expected =
          solved(most.gram + lambdas[p] * Matrix::Identity(300, 300), most.rightSide);
      VERIFY_BELOW((z.topRows(3200) * (found.col(p) - expected)).norm(), 1e-4 * y.norm());
    }
    // So few rows have a Gram matrix that is nothing like the whole's.
    ShiftedSystems::Subset few = subsetOf(300);
    QVERIFY(!whole.iterateOn(few, 1e-4, Execution()));
  }
};

BOCHNER_SUITE(ShiftedSystemsTest)

}  // namespace bochner::test

#include "shifted_systems_test.moc"
