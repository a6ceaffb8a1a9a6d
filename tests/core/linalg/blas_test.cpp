#include "core/linalg/blas.h"

#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class BlasTest : public QObject {
  Q_OBJECT

  using Product = blas::Product;

  struct Shape {
    Index rows;
    Index columns;
    Index depth;
  };

  /// The error of c ← −2ab + c/2 in the top rows of a taller matrix, against sums that are taken
  /// one entry at a time. If it `squares`, b is aᵀ, and only the lower triangle may change.
  template <class Real>
  static double errorOf(Product product, Shape shape, bool squares) {
    const MatrixOf<Real> left = randomMatrix(shape.rows, shape.depth, 1).cast<Real>();
    MatrixOf<Real> right = randomMatrix(shape.depth, shape.columns, 2).cast<Real>();
    if (squares) right = left.transpose();
    MatrixOf<Real> c = randomMatrix(shape.rows + 3, right.cols(), 3).template cast<Real>();
    Matrix expected = c.template cast<double>();
    for (Index j = 0; j < c.cols(); ++j) {
      for (Index i = squares ? j : 0; i < shape.rows; ++i) {
        expected(i, j) /= 2;
        for (Index k = 0; k < shape.depth; ++k) expected(i, j) -= 2.0 * left(i, k) * right(k, j);
      }
    }
    MatrixOf<Real> a = left;
    if (product == Product::AtB) a.transposeInPlace();
    if (product == Product::ABt) right.transposeInPlace();
    if (squares) {
      blas::square(product, a, c.topRows(shape.rows), Real{-2}, Real{0.5});
    } else {
      blas::multiply(product, a, right, c.topRows(shape.rows), Real{-2}, Real{0.5});
    }
    return (c.template cast<double>() - expected).norm() / expected.norm();
  }

 private slots:
  /// The shapes end inside a tile, and cross the edge of each kind of block.
  void productsOfAnyShapeAreTheirSums() {
    for (const Shape shape :
         {Shape{1, 1, 1}, {7, 2, 300}, {8, 5, 3}, {13, 11, 513}, {141, 23, 40}, {9, 1207, 5}}) {
      for (const auto& [product, squares] : {std::pair{Product::AB, false},
                                             {Product::AtB, false},
                                             {Product::ABt, false},
                                             {Product::AtB, true},
                                             {Product::ABt, true}}) {
        VERIFY_BELOW(errorOf<double>(product, shape, squares), 1e-14);
        VERIFY_BELOW(errorOf<float>(product, shape, squares), 1e-5);
      }
    }
  }
};

BOCHNER_SUITE(BlasTest)

}  // namespace bochner::test

#include "blas_test.moc"
