#pragma once

#include "core/linalg/matrix.h"

/// Reference answers from LAPACK's general routines, which the product does not use for the same
/// work. Eigen's would double the time that the tests take to compile.
namespace bochner::test {

/// A⁻¹B, by an LU factorisation.
Matrix solved(Matrix a, Matrix b);

/// log|det A|.
double logDeterminantOf(Matrix a);

struct AllEigenpairs {
  Vector values;  ///< In ascending order.
  Matrix vectors;
};

/// The solutions of Av = λBv, from the lower triangles of a symmetric A and a positive definite B.
AllEigenpairs allEigenpairs(Matrix a, Matrix b);

}  // namespace bochner::test
