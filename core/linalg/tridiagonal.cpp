#include "core/linalg/tridiagonal.h"

#include "core/linalg/blas.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// b ← (I − left·rightᵀ)·b, on b's last rows.
void reflect(const Matrix& left, const Matrix& right, MatrixRef b) {
  Matrix along(right.cols(), b.cols());
  blas::multiply(blas::Product::AtB, right, b.bottomRows(right.rows()), along);
  blas::multiply(blas::Product::AB, left, along, b.bottomRows(left.rows()), -1.0, 1.0);
}

}  // namespace

Matrix ShiftedTridiagonal::solve(Matrix b) const {
  for (auto x : b.colwise()) {
    for (Index i = 1; i < x.size(); ++i) x(i) -= multipliers(i - 1) * x(i - 1);
    x.array() /= pivots.array();
    for (Index i = x.size() - 1; i > 0; --i) x(i - 1) -= multipliers(i - 1) * x(i);
  }
  return b;
}

Matrix ShiftedTridiagonal::whiten(const ConstMatrixRef& b) const {
  Matrix whitened(b.rows(), b.cols());
  Vector column = b.col(0);
  for (Index j = 0; j < b.cols(); ++j) {
    if (j > 0)
      simd::addMultiple(b.col(j).data(), -multipliers(j - 1), column.data(), b.rows(),
                        column.data());
    whitened.col(j) = (1 / std::sqrt(pivots(j))) * column;
  }
  return whitened;
}

Tridiagonal::Tridiagonal(Matrix a, const Execution& execution) : offDiagonal_(a.rows() - 1) {
  const Partition panels{offDiagonal_.size(), 32};
  for (Index p = 0; p < panels.count(); ++p) {
    execution.checkStop();
    const Block panel = panels[p];
    const Index size = a.rows() - panel.begin;
    Vector factors(panel.size);
    blas::reducePanel(a.bottomRightCorner(size, size), rowsOf(offDiagonal_, panel), factors);
    Matrix v = a.block(panel.begin + 1, panel.begin, size - 1, panel.size)
                   .triangularView<Eigen::UnitLower>();
    // Each next reflection adds the column τ·(v − UVᵀv) to U.
    Matrix overlaps(panel.size, panel.size);
    blas::multiply(blas::Product::AtB, v, v, overlaps);
    Matrix u = v;
    for (Index j = 0; j < panel.size; ++j) {
      if (j > 0)
        blas::multiply(blas::Product::AB, u.leftCols(j), overlaps.col(j).head(j), u.col(j), -1.0,
                       1.0);
      u.col(j) *= factors(j);
    }
    panels_.push_back({std::move(u), std::move(v)});
  }
  diagonal_ = a.diagonal();
}

ShiftedTridiagonal Tridiagonal::shifted(double lambda) const {
  ShiftedTridiagonal factor{diagonal_.array() + lambda, offDiagonal_};
  for (Index i = 0; i < offDiagonal_.size(); ++i) {
    factor.multipliers(i) /= factor.pivots(i);
    factor.pivots(i + 1) -= factor.multipliers(i) * offDiagonal_(i);
  }
  return factor;
}

Matrix Tridiagonal::rotated(Matrix b) const {
  for (const Panel& panel : panels_) reflect(panel.v, panel.u, b);
  return b;
}

Matrix Tridiagonal::unrotated(Matrix b) const {
  for (std::size_t p = panels_.size(); p-- > 0;) reflect(panels_[p].u, panels_[p].v, b);
  return b;
}

// A panel leaves alone the columns of the identity that are 0 in all its rows.
Matrix Tridiagonal::rotation(const Execution& execution) const {
  const Index size = diagonal_.size();
  Matrix q = Matrix::Identity(size, size);
  execution.forEachBlock({size, 96}, [&](Block columns, int) {
    for (std::size_t p = panels_.size(); p-- > 0;) {
      execution.checkStop();
      if (size - panels_[p].v.rows() < columns.end())
        reflect(panels_[p].u, panels_[p].v, columnsOf(q, columns));
    }
  });
  return q;
}

}  // namespace bochner
