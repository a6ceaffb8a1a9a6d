#include "core/linalg/blas.h"

#include "core/base/random.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class BlasTest : public QObject {
  Q_OBJECT

  /// The largest error of products of random shapes, in blocks of larger matrices, against sums
  /// taken one entry at a time.
  template <class Real>
  static double largestError() {
    using blas::Product;
    RandomStream random(Purpose::Sample, 7);
    double largest = 0;
    for (int trial = 0; trial < 60; ++trial) {
      const auto product = static_cast<Product>(trial % 3);
      const bool squares = trial % 4 == 0 && product != Product::AB;
      const Index rows = 1 + random.below(trial < 30 ? 12 : 150);
      const Index columns = squares ? rows
                                    : 1 +
                                          random.below(trial == 59  ? 1
                                                       : trial < 30 ? 7
                                                                    : 40) +
                                          (trial == 58 ? 1200 : 0);
      const Index depth = 1 + random.below(trial % 2 == 0 ? 600 : 9);
      const MatrixOf<Real> left = randomMatrix(rows, depth, trial).cast<Real>();
      MatrixOf<Real> right = randomMatrix(depth, columns, trial + 100).cast<Real>();
      if (squares) right = left.transpose();
      const MatrixOf<Real> before = randomMatrix(rows + 3, columns, trial + 200).cast<Real>();
      MatrixOf<Real> a = left;
      MatrixOf<Real> b = right;
      if (product == Product::AtB) a.transposeInPlace();
      if (product == Product::ABt) b.transposeInPlace();
      MatrixOf<Real> c = before;
      if (squares) {
        blas::square(product, a, c.topRows(rows), Real{-2}, Real{0.5});
      } else {
        blas::multiply(product, a, b, c.topRows(rows), Real{-2}, Real{0.5});
      }
      for (Index j = 0; j < columns; ++j) {
        for (Index i = 0; i < c.rows(); ++i) {
          const bool written = i < rows && (!squares || i >= j);
          double expected = written ? 0.5 * before(i, j) : before(i, j);
          for (Index k = 0; written && k < depth; ++k) expected -= 2.0 * left(i, k) * right(k, j);
          largest = std::fmax(largest, std::isnan(c(i, j)) ? INFINITY
                                                           : std::abs(c(i, j) - expected) /
                                                                 static_cast<double>(depth));
        }
      }
    }
    return largest;
  }

 private slots:
  void productsOfAnyShapeAreTheirSums() {
    VERIFY_BELOW(largestError<double>(), 1e-14);
    VERIFY_BELOW(largestError<float>(), 1e-5);
  }
};

BOCHNER_SUITE(BlasTest)

}  // namespace bochner::test

#include "blas_test.moc"
