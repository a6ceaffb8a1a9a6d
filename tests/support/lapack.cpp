#include "tests/support/lapack.h"

#include <stdexcept>
#include <vector>

#include <lapacke.h>

namespace bochner::test {
namespace {

void requireSuccess(lapack_int status) {
  if (status != 0) throw std::runtime_error("LAPACK failed.");
}

}  // namespace

Matrix solved(Matrix a, Matrix b) {
  const auto n = static_cast<lapack_int>(a.rows());
  std::vector<lapack_int> pivots(n);
  requireSuccess(LAPACKE_dgesv(LAPACK_COL_MAJOR, n, static_cast<lapack_int>(b.cols()), a.data(), n,
                               pivots.data(), b.data(), n));
  return b;
}

double logDeterminantOf(Matrix a) {
  const auto n = static_cast<lapack_int>(a.rows());
  std::vector<lapack_int> pivots(n);
  requireSuccess(LAPACKE_dgetrf(LAPACK_COL_MAJOR, n, n, a.data(), n, pivots.data()));
  return a.diagonal().array().abs().log().sum();
}

AllEigenpairs allEigenpairs(Matrix a, Matrix b) {
  const auto n = static_cast<lapack_int>(a.rows());
  Vector values(n);
  requireSuccess(
      LAPACKE_dsygv(LAPACK_COL_MAJOR, 1, 'V', 'L', n, a.data(), n, b.data(), n, values.data()));
  return {values, a};
}

}  // namespace bochner::test
