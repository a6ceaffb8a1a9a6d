#pragma once

#include <Eigen/Core>

#include "core/base/index.h"
#include "core/platform/memory.h"

namespace bochner {

/// Data has one row per example. Storage is by column, so SIMD runs down the examples.
template <class Real>
using MatrixOf = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;
template <class Real>
using RefOf = Eigen::Ref<MatrixOf<Real>>;
template <class Real>
using ConstRefOf = Eigen::Ref<const MatrixOf<Real>>;

using Matrix = MatrixOf<double>;
using MatrixRef = RefOf<double>;
using ConstMatrixRef = ConstRefOf<double>;
using Vector = Eigen::VectorXd;
using RowVector = Eigen::RowVectorXd;

/// An uninitialised matrix that may run to gigabytes.
template <class Real = double>
MatrixOf<Real> largeMatrix(Index rows, Index columns) {
  MatrixOf<Real> matrix(rows, columns);
  platform::adviseHugePages(matrix.data(), sizeof(Real) * matrix.size());
  return matrix;
}

template <class Dense>
auto rowsOf(Dense&& matrix, Block rows) {
  return matrix.middleRows(rows.begin, rows.size);
}

template <class Dense>
auto columnsOf(Dense&& matrix, Block columns) {
  return matrix.middleCols(columns.begin, columns.size);
}

template <class Dense>
auto tileOf(Dense&& matrix, Block rows, Block columns) {
  return matrix.block(rows.begin, columns.begin, rows.size, columns.size);
}

/// Every second column of `matrix`, from column `first`.
template <class Real>
auto alternateColumns(RefOf<Real> matrix, Index first) {
  return Eigen::Map<MatrixOf<Real>, 0, Eigen::OuterStride<>>(
      matrix.col(first).data(), matrix.rows(), matrix.cols() / 2,
      Eigen::OuterStride<>(2 * matrix.outerStride()));
}

}  // namespace bochner
