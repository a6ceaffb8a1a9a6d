#pragma once

#include <string>

#include "core/linalg/matrix.h"

/// Single-threaded BLAS and LAPACK calls on Eigen views. Callers spread tiles over the thread pool,
/// so that work can be stopped between them. OpenBLAS does the work or, in a browser, the code
/// in portable/.
namespace bochner::blas {

/// Which factor of a product is transposed.
enum class Product { AB, AtB, ABt };

/// c ← alpha·product(a, b) + beta·c. With beta = 0, c may be uninitialised.
void multiply(Product product, const ConstRefOf<double>& a, const ConstRefOf<double>& b,
              RefOf<double> c, double alpha = 1, double beta = 0);
void multiply(Product product, const ConstRefOf<float>& a, const ConstRefOf<float>& b,
              RefOf<float> c, float alpha = 1, float beta = 0);

/// Returns product(a, b) as a new matrix.
inline Matrix productOf(Product product, const ConstMatrixRef& a, const ConstMatrixRef& b) {
  Matrix c(product == Product::AtB ? a.cols() : a.rows(),
           product == Product::ABt ? b.rows() : b.cols());
  multiply(product, a, b, c);
  return c;
}

/// c ← alpha·aᵀa + beta·c if `product` is AtB, or c ← alpha·aaᵀ + beta·c if it is ABt. Only the
/// lower triangle of c is read or written.
void square(Product product, const ConstRefOf<double>& a, RefOf<double> c, double alpha = 1,
            double beta = 0);
void square(Product product, const ConstRefOf<float>& a, RefOf<float> c, float alpha = 1,
            float beta = 0);

/// The Cholesky factorisation a = LLᵀ: replaces the lower triangle of `a` by L. Returns false if
/// `a` is not positive definite.
bool factor(MatrixRef a);

/// Replaces the symmetric matrix `a`, of which only the lower triangle is read, by its
/// eigenvectors, and writes the eigenvalues to `values` in ascending order. Returns false if they
/// could not be found.
bool diagonalise(MatrixRef a, Vector& values);

/// c ← c − abᵀ − baᵀ. Only the lower triangle of c is read or written.
void subtractSymmetrised(const ConstMatrixRef& a, const ConstMatrixRef& b, MatrixRef c);

enum class Solve { LeftL, LeftLt, RightLt };

/// b ← L⁻¹b (LeftL), L⁻ᵀb (LeftLt) or bL⁻ᵀ (RightLt), where L is the lower triangular `lower`.
void solveTriangular(Solve solve, const ConstMatrixRef& lower, MatrixRef b);

/// The name of the processor type, such as "Haswell", whose routines are in use.
std::string kernelName();

}  // namespace bochner::blas
