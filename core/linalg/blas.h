#pragma once

#include <string>

#include "core/linalg/matrix.h"

/// Single-threaded OpenBLAS calls on Eigen views. Callers spread tiles over the thread pool, so
/// that work can be stopped between them.
namespace bochner::blas {

/// Which factor of a product is transposed.
enum class Product { AB, AtB, ABt };

/// c ← alpha·product(a, b) + beta·c. With beta = 0, c may be uninitialised.
void multiply(Product product, const ConstRefOf<double>& a, const ConstRefOf<double>& b,
              RefOf<double> c, double alpha = 1, double beta = 0);
void multiply(Product product, const ConstRefOf<float>& a, const ConstRefOf<float>& b,
              RefOf<float> c, float alpha = 1, float beta = 0);

/// The same with b = a, on c's lower triangle only. `product` is AtB or ABt.
void square(Product product, const ConstRefOf<double>& a, RefOf<double> c, double alpha = 1,
            double beta = 0);
void square(Product product, const ConstRefOf<float>& a, RefOf<float> c, float alpha = 1,
            float beta = 0);

/// Replaces a's lower triangle by L, where a = LLᵀ. False if a is not positive definite.
bool factor(MatrixRef a);

/// Replaces a, given by its lower triangle, by its eigenvectors; the eigenvalues ascend. False if
/// they could not be found.
bool diagonalise(MatrixRef a, Vector& values);

/// Takes a's first columns, one for each of the factors τ, to tridiagonal form by reflections
/// I − τvvᵀ, and updates the rest of its lower triangle. Each v is left below its diagonal entry.
void reducePanel(MatrixRef a, Eigen::Ref<Vector> offDiagonal, Eigen::Ref<Vector> factors);

enum class Solve { LeftL, LeftLt, RightLt };

/// b ← L⁻¹b, L⁻ᵀb or bL⁻ᵀ, for lower triangular L.
void solveTriangular(Solve solve, const ConstMatrixRef& lower, MatrixRef b);

/// The family of kernels that OpenBLAS chose for this processor.
std::string kernelName();

}  // namespace bochner::blas
