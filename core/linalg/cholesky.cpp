#include "core/linalg/cholesky.h"

#include <cmath>
#include <limits>

#include "core/base/errors.h"
#include "core/linalg/blas.h"
#include "core/linalg/symmetric.h"

namespace bochner {
namespace {

Partition panelsOf(Index size) {
  return {size, size < 1024 ? 64 : size < 2048 ? 96 : 384};
}

/// b ← b·L⁻ᵀ. Halving L leaves most of the work to gemm, which is far faster than trsm.
void divideByTransposed(const ConstMatrixRef& lower, MatrixRef b) {
  constexpr Index kLeaf = 24;
  const Index size = lower.rows();
  if (size <= kLeaf) {
    blas::solveTriangular(blas::Solve::RightLt, lower, b);
    return;
  }
  const Block first{0, size / 2};
  const Block second{first.size, size - first.size};
  divideByTransposed(tileOf(lower, first, first), columnsOf(b, first));
  blas::multiply(blas::Product::ABt, columnsOf(b, first), tileOf(lower, second, first),
                 columnsOf(b, second), -1.0, 1.0);
  divideByTransposed(tileOf(lower, second, second), columnsOf(b, second));
}

/// False if a pivot is lost in the rounding of the elimination before it.
bool factorInPlace(Matrix& a, const Execution& execution) {
  const Index size = a.rows();
  const double smallestPivot = std::sqrt(
      static_cast<double>(size) * std::numeric_limits<double>::epsilon() * a.diagonal().maxCoeff());
  const Execution quiet = execution.quiet();
  const Partition panels = panelsOf(size);
  for (Index k = 0; k < panels.count(); ++k) {
    const Block panel = panels[k];
    const Block rest{panel.end(), size - panel.end()};
    auto diagonal = tileOf(a, panel, panel);
    if (!blas::factor(diagonal) || !(diagonal.diagonal().array() > smallestPivot).all()) {
      return false;
    }
    if (rest.size == 0) break;

    auto below = tileOf(a, rest, panel);
    quiet.forEachBlock({rest.size, 192},
                       [&](Block rows, int) { divideByTransposed(diagonal, rowsOf(below, rows)); });
    addOuterProduct(tileOf(a, rest, rest), below, -1, quiet);
    execution.report(1 - std::pow(static_cast<double>(rest.size) / static_cast<double>(size), 3));
  }
  return true;
}

}  // namespace

Cholesky::Cholesky(const std::function<Matrix()>& makeMatrix, double lambda,
                   const Execution& execution) {
  constexpr int kAttempts = 6;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    lower_ = makeMatrix();
    const double firstJitter = 1e-10 * lower_.diagonal().maxCoeff();
    lower_.diagonal().array() += lambda + jitter_;
    if (factorInPlace(lower_, execution)) return;
    lower_ = Matrix();
    jitter_ = attempt == 0 ? firstJitter : 100 * jitter_;
  }
  throw Error("The system could not be solved: it is not finite. Try another scaling.");
}

Matrix Cholesky::whiten(Matrix b, const Execution& execution) const {
  const Index blockRows = std::clamp<Index>(1'000'000'000 / lower_.size(), 8, 192);
  execution.forEachBlock({b.rows(), blockRows},
                         [&](Block rows, int) { divideByTransposed(lower_, rowsOf(b, rows)); });
  return b;
}

// U = L⁻ᵀ is upper triangular, and the inverse is UUᵀ. Neither step touches U's zeros.
Matrix Cholesky::inverse(const Execution& execution) const {
  constexpr Index kTile = 120;
  const Index size = lower_.rows();
  const auto from = [size](Block block) { return Block{block.begin, size - block.begin}; };
  Matrix upper = Matrix::Identity(size, size);
  execution.forEachBlock({size, kTile}, [&](Block rows, int) {
    divideByTransposed(tileOf(lower_, from(rows), from(rows)), tileOf(upper, rows, from(rows)));
  });
  Matrix product(size, size);
  forEachLowerTile(size, kTile, execution, [&](Block rows, Block columns) {
    blas::multiply(blas::Product::ABt, tileOf(upper, rows, from(rows)),
                   tileOf(upper, columns, from(rows)), tileOf(product, rows, columns));
  });
  return product;
}

Matrix Cholesky::solve(Matrix b, const Execution& execution) const {
  const Index size = lower_.rows();
  const Partition panels = panelsOf(size);
  const auto after = [&](Block panel) { return Block{panel.end(), size - panel.end()}; };
  for (Index k = 0; k < panels.count(); ++k) {
    execution.checkStop();
    const Block panel = panels[k];
    blas::solveTriangular(blas::Solve::LeftL, tileOf(lower_, panel, panel), rowsOf(b, panel));
    blas::multiply(blas::Product::AB, tileOf(lower_, after(panel), panel), rowsOf(b, panel),
                   rowsOf(b, after(panel)), -1.0, 1.0);
  }
  for (Index k = panels.count() - 1; k >= 0; --k) {
    execution.checkStop();
    const Block panel = panels[k];
    blas::multiply(blas::Product::AtB, tileOf(lower_, after(panel), panel), rowsOf(b, after(panel)),
                   rowsOf(b, panel), -1.0, 1.0);
    blas::solveTriangular(blas::Solve::LeftLt, tileOf(lower_, panel, panel), rowsOf(b, panel));
  }
  return b;
}

Matrix Cholesky::colour(const Matrix& b) const {
  Matrix product = Matrix::Zero(b.rows(), b.cols());
  for (Index k = 0; k < b.cols(); ++k) {
    for (Index j = 0; j < b.rows(); ++j)
      product.col(k).tail(b.rows() - j) += b(j, k) * lower_.col(j).tail(b.rows() - j);
  }
  return product;
}

}  // namespace bochner
