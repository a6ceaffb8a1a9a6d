// WebAssembly has no LAPACK, and the Windows build has only the routines that Bochner calls. There,
// Eigen's general routines give the reference answers.

#include "tests/support/lapack.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace bochner::test {

// NOLINTBEGIN(performance-unnecessary-value-param): LAPACK's form overwrites its arguments.
Matrix solved(Matrix a, Matrix b) {
  return Eigen::PartialPivLU<Matrix>(a).solve(b);
}

double logDeterminantOf(Matrix a) {
  return Eigen::PartialPivLU<Matrix>(a).matrixLU().diagonal().array().abs().log().sum();
}

AllEigenpairs allEigenpairs(Matrix a, Matrix b) {
  const Eigen::GeneralizedSelfAdjointEigenSolver<Matrix> solver(a, b);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace bochner::test
