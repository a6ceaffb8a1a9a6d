#include "core/linalg/tridiagonal.h"

#include <cstdint>

#include <Eigen/Householder>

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

/// Room for a matrix whose columns all end on the boundary of a cache line.
class LinedUpMatrix {
 public:
  LinedUpMatrix(Index rows, Index columns)
      : storage_(largeMatrix(kLine * ((rows / kLine + 2) | 1), columns)), rows_(rows) {}

  MatrixRef view() {
    const auto address = reinterpret_cast<std::uintptr_t>(storage_.data() + rows_);
    return storage_.middleRows(kLine - static_cast<Index>(address / sizeof(double) % kLine), rows_);
  }

 private:
  /// A column has an odd number of lines, so that the columns fall on all the places of the cache.
  static constexpr Index kLine = 8;
  Matrix storage_;
  Index rows_;
};

/// One panel of Householder's reduction, as in LAPACK's dlatrd. It reduces the first columns of the
/// symmetric `a` by reflections I − τvvᵀ, and returns the vectors v. Together they change the rest
/// of `a` by −VWᵀ − WVᵀ, which is applied only at the end.
Matrix reducePanel(MatrixRef a, Eigen::Ref<Vector> offDiagonal, Vector& factors) {
  const Index size = a.rows();
  const Index width = factors.size();
  // Each v is followed by its w.
  LinedUpMatrix storage(size, 2 * width);
  MatrixRef vw = storage.view();
  vw.setZero();
  // y ← y − (VWᵀ + WVᵀ)x on y's rows, given the first entries of (V, W)ᵀx.
  const auto subtractPending = [&](Vector along, MatrixRef y) {
    if (along.size() == 0) return;
    along.reshaped(2, along.size() / 2).colwise().reverseInPlace();
    blas::multiply(blas::Product::AB, vw.bottomLeftCorner(y.rows(), along.size()), along, y, -1.0,
                   1.0);
  };
  for (Index j = 0; j < width; ++j) {
    const Index below = size - j - 1;
    subtractPending(vw.row(j).head(2 * j), a.col(j).tail(below + 1));
    auto v = vw.col(2 * j).tail(below);
    auto w = vw.col(2 * j + 1).tail(below);
    v = a.col(j).tail(below);
    v.makeHouseholderInPlace(factors(j), offDiagonal(j));
    v(0) = 1;
    simd::addSymmetricProduct({&a(j + 1, j + 1), below, below, a.outerStride()}, v.data(),
                              j % 2 == 0 ? simd::Sweep::Forwards : simd::Sweep::Backwards,
                              w.data());
    if (j > 0)
      subtractPending(blas::productOf(blas::Product::AtB, vw.bottomLeftCorner(below, 2 * j), v), w);
    w = factors(j) * (w - (factors(j) / 2 * w.dot(v)) * v);
  }
  const Index rest = size - width;
  blas::subtractSymmetrised(alternateColumns<double>(vw.bottomRows(rest), 0),
                            alternateColumns<double>(vw.bottomRows(rest), 1),
                            a.bottomRightCorner(rest, rest));
  return alternateColumns<double>(vw.bottomRows(size - 1), 0);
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
  whitened.col(0) = b.col(0) / std::sqrt(pivots(0));
  for (Index j = 1; j < b.cols(); ++j) {
    whitened.col(j) =
        (1 / std::sqrt(pivots(j))) * b.col(j) -
        (multipliers(j - 1) * std::sqrt(pivots(j - 1) / pivots(j))) * whitened.col(j - 1);
  }
  return whitened;
}

Tridiagonal::Tridiagonal(const ConstMatrixRef& a, const Execution& execution)
    : offDiagonal_(a.rows() - 1) {
  LinedUpMatrix storage(a.rows(), a.rows());
  MatrixRef reduced = storage.view();
  for (Index j = 0; j < a.cols(); ++j)
    reduced.col(j).tail(a.rows() - j) = a.col(j).tail(a.rows() - j);
  const Partition panels{offDiagonal_.size(), 32};
  for (Index p = 0; p < panels.count(); ++p) {
    execution.checkStop();
    const Block panel = panels[p];
    const Index size = a.rows() - panel.begin;
    Vector factors(panel.size);
    Matrix v =
        reducePanel(reduced.bottomRightCorner(size, size), rowsOf(offDiagonal_, panel), factors);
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
  diagonal_ = reduced.diagonal();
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
  execution.forEachBlock({size, 144}, [&](Block columns, int) {
    for (std::size_t p = panels_.size(); p-- > 0;) {
      execution.checkStop();
      if (size - panels_[p].v.rows() < columns.end())
        reflect(panels_[p].u, panels_[p].v, columnsOf(q, columns));
    }
  });
  return q;
}

}  // namespace bochner
