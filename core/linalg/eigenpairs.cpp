#include "core/linalg/eigenpairs.h"

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/linalg/blas.h"

namespace bochner {
namespace {

Matrix product(blas::Product form, const ConstMatrixRef& a, const ConstMatrixRef& b) {
  Matrix result(form == blas::Product::AtB ? a.cols() : a.rows(), b.cols());
  blas::multiply(form, a, b, result);
  return result;
}

/// Appends what is new in each candidate to the first `used` orthonormal columns, while there is
/// room. Returns how many are used then.
Index extend(Matrix& basis, Index used, const Matrix& candidates, const Execution& execution) {
  for (Index j = 0; j < candidates.cols() && used < basis.cols(); ++j) {
    execution.checkStop();
    Vector v = candidates.col(j).normalized();
    // The second pass removes the rounding of the first.
    for (int pass = 0; pass < 2 && used > 0; ++pass)
      blas::multiply(blas::Product::AB, basis.leftCols(used),
                     product(blas::Product::AtB, basis.leftCols(used), v), v, -1.0, 1.0);
    if (v.norm() > 1e-8) basis.col(used++) = v.normalized();
  }
  return used;
}

}  // namespace

Eigenpairs allEigenpairs(Matrix symmetric) {
  Vector values;
  if (!blas::diagonalise(symmetric, values))
    throw Error("The eigenvalues could not be found. Try another scaling.");
  return {values.reverse(), symmetric.rowwise().reverse()};
}

Eigenpairs leadingEigenpairs(const std::function<Matrix(const Matrix&)>& times, Index size,
                             Index count, double tolerance, const Execution& execution) {
  constexpr int kMostSteps = 300;
  const Index block = std::min(count + 2, size);
  Matrix basis(size, std::min(size, std::max<Index>(4 * block, 80)));
  Matrix images(size, basis.cols());
  RandomStream random(Purpose::Probe, 0);
  Matrix directions = Matrix::NullaryExpr(size, block, [&] { return random.uniform() - 0.5; });
  Index used = 0;
  for (int step = 1;; ++step) {
    const Block fresh{used, extend(basis, used, directions, execution) - used};
    used = fresh.end();
    if (fresh.size > 0) columnsOf(images, fresh) = times(columnsOf(basis, fresh));
    const Eigenpairs small =
        allEigenpairs(product(blas::Product::AtB, basis.leftCols(used), images.leftCols(used)));

    const bool restarts = used + block > basis.cols() && basis.cols() < size;
    const auto kept = small.vectors.leftCols(restarts ? 2 * block : block);
    const Matrix vectors = product(blas::Product::AB, basis.leftCols(used), kept);
    const Matrix theirImages = product(blas::Product::AB, images.leftCols(used), kept);
    directions = theirImages.leftCols(block) -
                 vectors.leftCols(block) * small.values.head(block).asDiagonal();
    const double residual = directions.leftCols(count).colwise().norm().maxCoeff();
    const bool converged =
        residual <= tolerance * small.values(0) || used == size || fresh.size == 0;
    if (converged || step == kMostSteps)
      return {small.values.head(count), vectors.leftCols(count), converged};

    execution.report(
        std::clamp(std::log(residual / small.values(0)) / std::log(tolerance), 0.01, 1.0));
    if (!restarts) continue;
    used = vectors.cols();
    basis.leftCols(used) = vectors;
    images.leftCols(used) = theirImages;
  }
}

double meanCanonicalCorrelation(const Matrix& a, const Matrix& b) {
  const auto spanOf = [](const Matrix& columns) {
    Matrix basis = Matrix::Zero(columns.rows(), columns.cols());
    extend(basis, 0, columns.rowwise() - columns.colwise().mean(), Execution());
    return basis;
  };
  const Matrix overlaps = product(blas::Product::AtB, spanOf(a), spanOf(b));
  return allEigenpairs(product(blas::Product::AtB, overlaps, overlaps))
      .values.cwiseMax(0)
      .cwiseSqrt()
      .mean();
}

}  // namespace bochner
