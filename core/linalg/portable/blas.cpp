// For a system that OpenBLAS has no routines for.

#include "core/linalg/blas.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/linalg/portable/packed_product.h"

namespace bochner::blas {
namespace {

/// c ← beta·c. With beta = 0, c may hold NaN, and must not be read.
template <class View, class Real>
void scale(View&& c, Real beta) {
  if (beta == 0) {
    c.setZero();
  } else if (beta != 1) {
    c *= beta;
  }
}

template <class Real>
Strided<Real> stridedOf(const ConstRefOf<Real>& a, bool transposed) {
  const Strided<Real> plain{a.data(), 1, a.outerStride()};
  return transposed ? plain.transposed() : plain;
}

template <class Real>
void multiplyOf(Product product, const ConstRefOf<Real>& a, const ConstRefOf<Real>& b,
                RefOf<Real>& c, Real alpha, Real beta) {
  scale(c, beta);
  const bool transposeA = product == Product::AtB;
  if (c.cols() > 2 || product == Product::ABt) {
    return addPackedProduct(alpha, stridedOf<Real>(a, transposeA),
                            stridedOf<Real>(b, product == Product::ABt),
                            transposeA ? a.rows() : a.cols(), c, Entries::All);
  }
  // With so few columns, packing `a` would take longer than multiplying by it.
  for (Index j = 0; j < c.cols(); ++j) {
    if (transposeA) {
      c.col(j).noalias() += alpha * a.transpose() * b.col(j);
    } else {
      c.col(j).noalias() += alpha * a * b.col(j);
    }
  }
}

template <class Real>
void squareOf(Product product, const ConstRefOf<Real>& a, RefOf<Real>& c, Real alpha, Real beta) {
  scale(c.template triangularView<Eigen::Lower>(), beta);
  const bool transposeA = product == Product::AtB;
  addPackedProduct(alpha, stridedOf<Real>(a, transposeA), stridedOf<Real>(a, !transposeA),
                   transposeA ? a.rows() : a.cols(), c, Entries::LowerTriangle);
}

}  // namespace

void multiply(Product product, const ConstRefOf<double>& a, const ConstRefOf<double>& b,
              RefOf<double> c, double alpha, double beta) {
  multiplyOf<double>(product, a, b, c, alpha, beta);
}

void multiply(Product product, const ConstRefOf<float>& a, const ConstRefOf<float>& b,
              RefOf<float> c, float alpha, float beta) {
  multiplyOf<float>(product, a, b, c, alpha, beta);
}

void square(Product product, const ConstRefOf<double>& a, RefOf<double> c, double alpha,
            double beta) {
  squareOf<double>(product, a, c, alpha, beta);
}

void square(Product product, const ConstRefOf<float>& a, RefOf<float> c, float alpha, float beta) {
  squareOf<float>(product, a, c, alpha, beta);
}

// Eigen takes a pivot of NaN for a positive one.
bool factor(MatrixRef a) {
  return Eigen::LLT<MatrixRef>(a).info() == Eigen::Success && !a.diagonal().hasNaN();
}

bool diagonalise(MatrixRef a, Vector& values) {
  values.resize(a.rows());
  if (a.size() == 0) return true;
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(a);
  a = solver.eigenvectors();
  values = solver.eigenvalues();
  return solver.info() == Eigen::Success;
}

void subtractSymmetrised(const ConstMatrixRef& a, const ConstMatrixRef& b, MatrixRef c) {
  if (c.size() == 0) return;
  const Strided<double> left{a.data(), 1, a.outerStride()};
  const Strided<double> right{b.data(), 1, b.outerStride()};
  addPackedProduct<double>(-1, left, right.transposed(), a.cols(), c, Entries::LowerTriangle);
  addPackedProduct<double>(-1, right, left.transposed(), a.cols(), c, Entries::LowerTriangle);
}

void solveTriangular(Solve solve, const ConstMatrixRef& lower, MatrixRef b) {
  if (b.size() == 0) return;
  const auto triangle = lower.triangularView<Eigen::Lower>();
  switch (solve) {
    case Solve::LeftL:
      triangle.solveInPlace(b);
      break;
    case Solve::LeftLt:
      triangle.transpose().solveInPlace(b);
      break;
    case Solve::RightLt:
      triangle.transpose().solveInPlace<Eigen::OnTheRight>(b);
      break;
  }
}

std::string kernelName() {
  return "portable";
}

}  // namespace bochner::blas
